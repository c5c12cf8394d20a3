/** The second `Television` for a battle: the fighters face each other, with their health, blows and roars. */
import type { BattleEvent, Opponent } from '../../battle/events.js';
import { GAME_OVER, heroWins } from '../../television/battle-console.js';
import type { Television } from '../../television/television.js';
import { withCommas } from '../../world/text.js';
import { element, fill } from '../shared/element.js';
import { Fighter } from './fighter.js';

/** Shows how a battle stands. It knows nothing but the events and how many rooms there are. */
export class Stage implements Television<BattleEvent> {
  private readonly place = element('div', { class: 'place' });
  private readonly hero = new Fighter('Hero');
  private readonly monsters = element('div', { class: 'side' });
  private readonly caption = element('p', { class: 'subtitle', dir: 'auto' });
  readonly element = element(
    'section',
    { class: 'stage', 'aria-label': 'The fight' },
    this.place,
    element('div', { class: 'sides' }, element('div', { class: 'side' }, this.hero.element), this.monsters),
    this.caption,
  );
  private readonly roomCount: number;
  private roomNumber = 0;
  private original = new Fighter('Monster');
  private clone = new Fighter('Clone');

  constructor(roomCount: number) {
    this.roomCount = roomCount;
  }

  show(event: BattleEvent): void {
    for (const fighter of [this.hero, this.original, this.clone]) fighter.rest();
    if (event.kind === 'enter') this.enter(event.room, event.monster);
    this.hero.show(event.hero);
    if ('monster' in event) this.fighterFor(event.monster).show(event.monster);
    if (event.kind === 'hero-strikes') this.fighterFor(event.monster).takeBlow(event.damage);
    if (event.kind === 'monster-strikes') this.hero.takeBlow(event.damage);
    if (event.kind === 'monster-clones') {
      this.clone.show(event.clone);
      this.monsters.append(this.clone.element);
    }
    this.caption.dataset.event = event.kind;
    this.caption.textContent = captionOf(event);
  }

  private enter(room: string, monster: Opponent): void {
    this.roomNumber++;
    const count = `Room ${withCommas(this.roomNumber)} of ${withCommas(this.roomCount)}`;
    fill(this.place, element('p', { class: 'caption' }, count), element('h2', { dir: 'auto' }, room));
    this.original = new Fighter('Monster');
    // On the original's scale, the two bars can be compared.
    this.clone = new Fighter('Clone', monster.health);
    fill(this.monsters, this.original.element);
  }

  private fighterFor({ isClone }: Opponent): Fighter {
    return isClone ? this.clone : this.original;
  }
}

function captionOf(event: BattleEvent): string {
  switch (event.kind) {
    case 'enter':
      return `${event.monster.name} is waiting`;
    case 'monster-strikes':
      return `${event.roar}!`;
    case 'hero-strikes':
      return `${event.hero.name} strikes`;
    case 'monster-clones':
      return `${event.monster.name} splits in two`;
    case 'monster-dies':
      return `${event.monster.name} falls`;
    case 'take': {
      const { item } = event;
      const gains = (['health', 'attack', 'speed'] as const)
        .filter((figure) => item[figure] !== 0)
        .map((figure) => `${figure} ${item[figure] > 0 ? '+' : '−'}${withCommas(Math.abs(item[figure]))}`);
      return [`Found ${item.name}`, ...gains].join(' · ');
    }
    case 'stalemate':
      return 'Neither can hurt the other';
    case 'hero-dies':
      return `${event.hero.name} falls`;
    case 'win':
      return heroWins(event.hero.name);
    case 'game-over':
      return GAME_OVER;
  }
}
