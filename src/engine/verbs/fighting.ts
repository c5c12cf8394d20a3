/** Attacking a monster: loads a `Fight` from the state, plays one of the battle's exchanges, and stores it. */
import { exchange, type Fight, frontHealth, isCleared, type Referee } from '../../battle/exchange.js';
import { languageOf } from '../../world/language/language.js';
import type { AdventureMonster } from '../../world/world.js';
import { HELD, known, NOWHERE } from '../catalogue.js';
import { isReady, readVariable } from '../conditions.js';
import { addToVariable, moveThing, runRule, setVariable } from '../effects.js';
import { type MonsterSlots, QUEUE } from '../layout.js';
import { type Action, nouns, type Turn, thingAt } from '../model.js';
import type { Outcome } from '../store.js';
import { did, refuse } from './verb.js';

/** Plays one exchange with the monster that the action names. */
export function attack(turn: Turn, action: Action): Outcome {
  const [foe] = nouns(action);
  const monster = thingAt(turn.game, foe).monster as AdventureMonster;
  const slots = known(turn.game.layout.monsters, foe);
  const fight = loadFight(turn, monster, slots);
  if (fight.heroAttack <= 0 && monster.attack === 0) return refuse(turn, 'stalemate', foe);

  const speedBefore = fight.heroSpeed;
  exchange(fight, refereeFor(turn, foe));
  setVariable(turn, 'health', fight.heroHealth);
  addToVariable(turn, 'speed', fight.heroSpeed - speedBefore);
  if (!isCleared(fight)) {
    storeFight(turn, fight, slots);
    return 'turn';
  }

  // A dead monster is stored as a fresh one, so that a rule can bring it back.
  storeFight(turn, { ...fight, originalHealth: monster.health, hasCloned: false }, slots);
  moveThing(turn, foe, NOWHERE);
  for (const item of monster.loot.map((id) => known(turn.game.catalogue.things, id))) {
    moveThing(turn, item, HELD);
    did(turn, 'get', item);
  }
  return monster.defeated && isReady(turn, monster.defeated) ? runRule(turn, monster.defeated) : 'turn';
}

function loadFight(turn: Turn, monster: AdventureMonster, { health, clone }: MonsterSlots): Fight {
  const { store } = turn;
  const queue = clone ? store.get(clone.queue) : QUEUE.notCloned;
  return {
    monster,
    originalHealth: store.get(health),
    cloneHealth: clone && queue !== QUEUE.notCloned ? store.get(clone.health) : 0,
    hasCloned: queue !== QUEUE.notCloned,
    cloneInFront: queue === QUEUE.cloneInFront,
    heroAttack: Number(readVariable(turn, 'attack')),
    heroSpeed: Number(readVariable(turn, 'speed')),
    heroHealth: Number(readVariable(turn, 'health')),
  };
}

function storeFight({ store }: Turn, fight: Fight, { health, clone }: MonsterSlots): void {
  store.set(health, fight.originalHealth);
  if (!clone) return;
  const front = fight.cloneInFront ? QUEUE.cloneInFront : QUEUE.originalInFront;
  store.set(clone.health, fight.cloneHealth);
  store.set(clone.queue, fight.hasCloned ? front : QUEUE.notCloned);
}

function refereeFor({ game, narrator }: Turn, foe: number): Referee | undefined {
  if (!narrator) return undefined;
  const { id, name } = thingAt(game, foe);
  return (happening, fight) =>
    narrator.tell({
      kind: 'fight',
      happening,
      hero: game.world.player?.name,
      monster: { id, name: fight.cloneInFront ? languageOf(game.world).say('clone-name', { name }) : name },
      heroHealth: fight.heroHealth,
      monsterHealth: frontHealth(fight),
      ...(happening === 'monster-strikes' && { roar: narrator.roar() }),
    });
}
