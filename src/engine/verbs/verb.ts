/**
 * What a built-in verb is, and how one is run. A verb is a record: the things that it takes, the
 * guards that may refuse it, and the change that it then makes. The engine runs the record,
 * `draw/logic` prints it, and `check/needs` works back from it.
 *
 * `wear _` takes anything wearable. It is refused if that is worn, or else if it is not carried.
 * Otherwise it moves the thing to the player's body, and tells "You put on the cloak."
 */
import type { Closure, Thing, World } from '../../world/world.js';
import { HELD, inside, WORN } from '../catalogue.js';
import { holds, isAt, isShut, isWithin, readVariable } from '../conditions.js';
import { moveThing, setVariable } from '../effects.js';
import type { Deed, Named, Refusal } from '../events.js';
import { type Action, type Game, nouns, type Scene, type Turn, thingAt } from '../model.js';
import { type Outcome, ROOM_SLOT } from '../store.js';
import { fillIn, named } from '../view.js';

/** A built-in command. */
export interface Verb {
  /** As `patternOf` writes it. */
  readonly pattern: string;
  /** Other patterns that become this one, but only for things that it has a meaning for. */
  readonly synonyms?: readonly string[];
  /** A shorter pattern, with the first thing alone, whose rules answer this command too. */
  readonly shortFor?: string;
  /**
   * Whether the verb means something for this first thing. A verb has a meaning only for things
   * with the matching key, which is why a new verb cannot change an existing game.
   */
  takes?(thing: Thing, world: World): boolean;
  /** Likewise for the second thing, and then for the two together. Without it, any second thing will do. */
  readonly second?: { takes(other: Thing): boolean; suits?(thing: Thing, other: Thing): boolean };
  /** The first of these that applies refuses the command. */
  readonly guards?: readonly Guard[];
  readonly effect?: VerbEffect;
  /** Comes after the guards and the effect, for what neither can say. It must move no thing that an effect could. */
  run?(turn: Turn, action: Action): Outcome;
  /** Answers when the command has no meaning and no rule. It never changes the state. */
  decline?(turn: Turn, action: Action): Outcome;
  /** Set where the verb never changes the state, or only as its other form also would. The proof skips these. */
  readonly addsNoMove?: boolean;
  /** Gives the verb a function of its own in the pseudocode. */
  readonly title?: string;
}

/** The state of a door, a lid or a lamp. */
export type ThingState = Closure | 'on' | 'off';

/**
 * What a guard can ask about a thing. `keyed` is that a key to it is carried. `within` is that it is
 * right in or on the command's second thing, and `around` that it holds that thing however deeply.
 * `too-many` is that the player is at the carry limit.
 */
export type Fact = ThingState | 'carried' | 'worn' | 'shut' | 'keyed' | 'within' | 'around' | 'too-many';

/** One reason to refuse a command. */
export interface Guard {
  /** It is about the first thing, unless this is set. */
  readonly ofSecond?: true;
  readonly fact: Fact;
  /** The command is refused when the fact is this. */
  readonly refusesWhen: boolean;
  readonly reason: Refusal;
  /** For the reason `already`: what the thing is already. */
  readonly word?: string;
}

/** What a verb does to its first thing, and how that is told. */
export interface VerbEffect {
  /** Where the thing goes. */
  readonly to?: 'hands' | 'body' | 'room' | 'second';
  readonly state?: ThingState;
  readonly deed: Deed;
  /** The words between "You" and the thing. */
  readonly told: string;
  /** The word before the second thing, if that is told too. */
  readonly preposition?: string;
}

/** Whether a verb means something for these things. */
export function hasMeaning({ takes, second }: Verb, things: readonly number[], world: World): boolean {
  const [thing, other] = things.map((index) => world.things[index]);
  if (!thing) return true;
  if (!takes?.(thing, world)) return false;
  return !second || !other || (second.takes(other) && (second.suits?.(thing, other) ?? true));
}

/** Whether a verb is refused unless this is so of its first thing, or with `ofSecond`, of its second. */
export function requires({ guards = [] }: Verb, fact: Fact, ofSecond?: true): boolean {
  return guards.some((guard) => guard.fact === fact && !guard.refusesWhen && guard.ofSecond === ofSecond);
}

/** Carries out the built-in meaning of an action that has one. */
export function runVerb(turn: Turn, verb: Verb, action: Action): Outcome {
  if (verb.run && !verb.guards && !verb.effect) return verb.run(turn, action);
  const [first, second] = nouns(action);
  for (const { ofSecond, fact, refusesWhen, reason, word } of verb.guards ?? []) {
    const thing = ofSecond ? second : first;
    if (isSo(turn, fact, thing, second) !== refusesWhen) continue;
    const other = fact === 'within' || fact === 'around' ? second : undefined;
    turn.narrator?.tell({ kind: 'refused', reason, ...nameBoth(turn, thing, other), ...(word && { word }) });
    return 'free';
  }
  if (verb.effect) {
    const { to, state, deed, preposition } = verb.effect;
    if (to) moveThing(turn, first, placeMeant(turn, to, second));
    if (state) setVariable(turn, thingAt(turn.game, first).id, state);
    did(turn, deed, first, preposition ? second : undefined);
  }
  return verb.run?.(turn, action) ?? 'turn';
}

function isSo(scene: Scene, fact: Fact, thing: number, second: number): boolean {
  switch (fact) {
    case 'carried':
      return isAt(scene, thing, HELD);
    case 'worn':
      return isAt(scene, thing, WORN);
    case 'shut':
      return isShut(scene, thing);
    case 'keyed':
      return keyCarried(scene, thing) !== undefined;
    case 'within':
      return isAt(scene, thing, inside(second));
    case 'too-many': {
      const count = scene.game.world.carryLimit;
      return count !== undefined && holds(scene, { kind: 'carrying', is: '>=', count });
    }
    case 'around':
      return isWithin(scene, second, thing);
    default:
      return readVariable(scene, thingAt(scene.game, thing).id) === fact;
  }
}

function placeMeant({ store }: Scene, to: NonNullable<VerbEffect['to']>, second: number): number {
  if (to === 'room') return store.get(ROOM_SLOT);
  return to === 'second' ? inside(second) : to === 'body' ? WORN : HELD;
}

/** The keys to a door or a lid. */
export function keysTo(game: Game, thing: number): readonly number[] {
  return game.keys.get(thingAt(game, thing).id) ?? [];
}

/** The first of them that the player carries. */
export function keyCarried(scene: Scene, thing: number): number | undefined {
  return keysTo(scene.game, thing).find((key) => isAt(scene, key, HELD));
}

/** Tells of a deed done to up to two things. It has taken a turn. */
export function did(scene: Scene, deed: Deed, thing?: number, other?: number): Outcome {
  scene.narrator?.tell({ kind: 'did', deed, ...nameBoth(scene, thing, other) });
  return 'turn';
}

/** Refuses, in the usual words for `reason`. It is free. */
export function refuse(scene: Scene, reason: Refusal, thing?: number, other?: number): Outcome {
  scene.narrator?.tell({ kind: 'refused', reason, ...nameBoth(scene, thing, other) });
  return 'free';
}

/** Refuses in the author's words where there are any, and otherwise in the usual ones. */
export function refuseWith(scene: Scene, text: string | undefined, reason: Refusal, thing?: number): Outcome {
  if (text === undefined) return refuse(scene, reason, thing);
  scene.narrator?.tell({ kind: 'refused', reason, text: fillIn(scene, text), ...nameBoth(scene, thing) });
  return 'free';
}

function nameBoth(scene: Scene, thing?: number, other?: number): { thing?: Named; other?: Named } {
  return {
    ...(thing !== undefined && { thing: named(scene, thing) }),
    ...(other !== undefined && { other: named(scene, other) }),
  };
}
