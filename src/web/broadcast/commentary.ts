/** The battle in words: the console's own television, writing to a log on the page. */
import type { BattleEvent } from '../../battle/events.js';
import { consoleTelevision } from '../../television/battle-console.js';
import type { Television } from '../../television/television.js';
import { appendToLog, element } from '../shared/element.js';

const MOST_LINES_SHOWN = 300;

/** A log of the events, which screen readers read out. */
export class Commentary implements Television<BattleEvent> {
  readonly element = element('div', { class: 'commentary', role: 'log', 'aria-label': 'Commentary', tabindex: 0 });
  private readonly console = consoleTelevision((line) =>
    appendToLog(this.element, element('p', {}, line), MOST_LINES_SHOWN),
  );

  show(event: BattleEvent): void {
    this.console.show(event);
    this.element.lastElementChild?.setAttribute('data-event', event.kind);
    this.element.scrollTop = this.element.scrollHeight;
  }
}
