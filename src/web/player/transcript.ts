/** The page's `Television` for an adventure: the story so far, which screen readers read out as it grows. */
import type { GameEvent, Status } from '../../engine/events.js';
import { type Line, wordEvent } from '../../television/adventure-wording.js';
import type { Television } from '../../television/television.js';
import { appendToLog, element } from '../shared/element.js';

const MOST_TURNS_SHOWN = 300;

/**
 * A terminal repeats the room and the whole status after every turn. The page keeps those in view,
 * so its transcript tells only what has changed.
 */
export class Transcript implements Television<GameEvent> {
  readonly element = element('div', { class: 'transcript', role: 'log', 'aria-label': 'Story', tabindex: 0 });
  private turn = element('div');
  /** What the player was last told. */
  private told: Status | undefined;
  private isTurnNew = true;

  constructor() {
    this.element.append(this.turn);
  }

  /** Opens a turn with the words that the player gave. */
  echo(command: string): void {
    this.turn = element('div', {}, element('p', { class: 'echo', dir: 'auto' }, command));
    this.isTurnNew = true;
    appendToLog(this.element, this.turn, MOST_TURNS_SHOWN);
  }

  show(event: GameEvent): void {
    for (const { role, text } of this.news(event)) {
      // The choices are buttons, which a screen reader would not otherwise announce.
      this.turn.append(element('p', { class: role === 'choice' ? 'unseen' : role, dir: 'auto' }, text));
    }
    this.isTurnNew = false;
  }

  /** Brings the last turn into view. A turn too long to fit is shown from its start. */
  scroll(): void {
    this.element.scrollTop = this.turn.offsetTop - 16;
  }

  private news(event: GameEvent): Line[] {
    const { told } = this;
    if (event.kind === 'begin') this.told = undefined;
    if (event.kind === 'room' && told) {
      const isSameScene = event.room.id === told.room.id && event.dark === told.dark;
      if (isSameScene && !event.description && !this.isTurnNew) return [];
      this.told = { ...told, things: [], exits: [] };
    }
    if (event.kind !== 'status') return wordEvent(event);
    this.told = event;
    const old = wordEvent({ ...(told ?? { ...event, things: [], exits: [] }), kind: 'status', choices: [] });
    return wordEvent(event).filter((line) => !old.some(({ text }) => text === line.text));
  }
}
