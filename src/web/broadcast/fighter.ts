/** One fighter's card: a name, a health bar, and attack and speed. */
import type { Hero } from '../../world/maze.js';
import { withCommas } from '../../world/text.js';
import { element } from '../shared/element.js';
import { showGauge } from '../shared/gauge.js';

/** The card of the hero, a monster or a clone. Its bar is full at `full`, or at the most health yet shown. */
export class Fighter {
  readonly element: HTMLElement;
  private readonly name = element('h3', { dir: 'auto' });
  private readonly health = element('b');
  private readonly blow = element('span', { class: 'blow' });
  private readonly bar = element('span');
  private readonly figures = element('p', { class: 'skills' });
  private full: number;

  constructor(role: string, full = 0) {
    this.full = full;
    this.element = element(
      'div',
      { class: 'fighter' },
      element('p', { class: 'caption' }, role),
      this.name,
      element('p', { class: 'health' }, element('span', {}, this.health, ' health'), this.blow),
      this.bar,
      this.figures,
    );
  }

  /** Shows the figures as they stand. */
  show({ name, health, attack, speed }: Hero): void {
    this.full = Math.max(this.full, health);
    this.name.textContent = name;
    this.health.textContent = withCommas(health);
    this.figures.textContent = `Attack\u00a0${withCommas(attack)} · Speed\u00a0${withCommas(speed)}`;
    showGauge(this.bar, health, this.full);
    this.element.classList.toggle('dead', health <= 0);
  }

  /** Marks the card as struck, until `rest`. */
  takeBlow(damage: number): void {
    this.blow.textContent = `−${withCommas(damage)}`;
    this.element.classList.add('struck');
  }

  /** Clears the mark of the last blow. */
  rest(): void {
    this.blow.textContent = '';
    this.element.classList.remove('struck');
  }
}
