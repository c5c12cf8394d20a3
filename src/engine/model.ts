/** The types that the parts of the engine share: a compiled game, an action, and a turn under way. */

import type { Term } from '../world/command.js';
import type { Lexicon } from '../world/lexicon.js';
import type { Chance, Choice, CommandRule } from '../world/rule.js';
import type { Exit, Room, Thing, World } from '../world/world.js';
import type { Catalogue } from './catalogue.js';
import type { Die } from './dice.js';
import type { GameEvent } from './events.js';
import type { Grammar } from './grammar.js';
import type { Layout } from './layout.js';
import { type Outcome, ROOM_SLOT, type Slot, type Store, type Tracer } from './store.js';
import type { Verb } from './verbs/verb.js';

/** A world, with its slots laid out and its words and rules indexed. */
export interface Game {
  readonly world: World;
  readonly slots: readonly Slot[];
  readonly catalogue: Catalogue;
  readonly layout: Layout;
  readonly lexicon: Lexicon;
  readonly grammar: Grammar;
  /** By room: its exits, by the `nameKey` of their direction. */
  readonly exits: readonly ReadonlyMap<string, Exit>[];
  /** By thing: the rooms in which it could be at hand, or undefined if it could be anywhere. */
  readonly possibleRooms: readonly (ReadonlySet<number> | undefined)[];
  /** The rooms in which a menu could be open, or undefined if that could be any. */
  readonly menuRooms: ReadonlySet<number> | undefined;
  /** By the id of a door or a lid: its keys. */
  readonly keys: ReadonlyMap<string, readonly number[]>;
  /** By room: the monsters that could bar an exit there. */
  readonly guards: readonly (readonly number[])[];
  readonly dice: readonly Die[];
  readonly dieOf: ReadonlyMap<Chance, Die>;
  /** The things that give light. */
  readonly lights: readonly number[];
  /** By tag, with `''` for no tag: the items that `has all` asks for. */
  readonly collections: ReadonlyMap<string, readonly number[]>;
}

/** One command that the engine understands. The same command is always the same object. */
export interface Action {
  /** Its usual words: `go north`, `get lamp`, or a rule's command. `wordsFor` finds words that are sure to work. */
  readonly text: string;
  readonly terms: readonly Term[];
  /** The things that must be at hand, as indices into `world.things`. */
  readonly things: readonly number[];
  /** The rules that may answer it, wildcards included, in the order in which they are tried. */
  readonly rules: readonly CommandRule[];
  /** The built-in verb with this shape, if there is one. */
  readonly verb: Verb | undefined;
  /** Whether that verb means something for these things. */
  readonly hasMeaning: boolean;
  /** For a reply: the choices with this text, each with its menu's index. */
  readonly choices: readonly { readonly menu: number; readonly choice: Choice }[];
  /** In a play that the proof has found: how some dice fall in this turn, and the same command without that. */
  readonly luck?: { readonly rolls: readonly (readonly [die: number, branch: number])[]; readonly plain: Action };
}

/** One state of a game. */
export interface Scene {
  readonly game: Game;
  readonly store: Store;
  /** Absent in a proof, which then reads nothing just to word it. */
  readonly narrator?: Narrator | undefined;
}

/** Takes the events of a step. */
export interface Narrator {
  tell(event: GameEvent): void;
  /** A monster's next roar. It is asked for here because the step itself holds no randomness. */
  roar(): string;
  /** How often each `cycle` has been shown. It is kept here because the state holds nothing that only varies the words. */
  readonly cycles?: Map<string, number>;
  /** Told each of the author's texts as it is used. */
  quoted?: ((text: string) => void) | undefined;
}

/** A step under way. */
export interface Turn extends Scene {
  readonly tracer: Tracer | undefined;
  /** The player has come into a room whose `enter` rules have not been tried yet. */
  moved: boolean;
  /** The player's health has been set to 0. Until then there is no need to read it. */
  wasHurt: boolean;
  /** A `reset` has run, which skips the rest of the turn. */
  wasReset: boolean;
  /** By die: the branch that it takes, once that is settled. It takes the same one for the whole turn. */
  rolls: Map<number, number> | undefined;
  /** Hands the turn over to another action, as `unlock door` does once it has found the key. */
  readonly perform: (turn: Turn, action: Action) => Outcome;
}

/** The thing with this index. */
export function thingAt({ world }: Game, thing: number): Thing {
  return world.things[thing] as Thing;
}

/** The room that the player is in. */
export function currentRoom({ game, store }: Scene): Room {
  return game.world.rooms[store.get(ROOM_SLOT)] as Room;
}

/** Whether a secret rule names the command. */
export function isSecret({ rules }: Action): boolean {
  return rules.some(({ secret, wildcard }) => secret && (!wildcard || wildcard.verb !== undefined));
}

/** The first two things of an action whose pattern has them. */
export function nouns({ things }: Action): readonly [first: number, second: number] {
  return things as readonly [number, number];
}
