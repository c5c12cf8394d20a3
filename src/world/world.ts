/**
 * An adventure as plain data, whatever it was read from. It survives `JSON.stringify`, holds no
 * code, and has a finite state: where the player is, where each thing is, and bounded variables.
 */

import type { Condition } from './condition.js';
import type { FindingCode } from './finding.js';
import type { Figures, MonsterFigures } from './maze.js';
import type { Image, Presentation } from './presentation.js';
import type { Choice, CommandRule, Description, Effect, Rule } from './rule.js';
import type { Position } from './source.js';

/** The id that stands for the player, and for the inventory as a place. */
export const PLAYER = 'player';

/** What a game says of its language. None of it changes a state. */
export interface Wording {
  /** A language tag, such as `de` or `es-MX`. Default: English. */
  readonly language?: string;
  /** The author's texts in place of the engine's, by key. */
  readonly messages?: Readonly<Record<string, string>>;
  /** The author's ways to type a word that the engine knows, by its English. */
  readonly words?: Readonly<Record<string, readonly string[]>>;
}

/** A whole adventure. */
export interface World extends Wording, Presentation {
  readonly title: string;
  readonly intro?: string;
  /** Room ids. A play begins in one of them, drawn at random. */
  readonly starts: readonly string[];
  readonly rooms: readonly Room[];
  readonly things: readonly Thing[];
  /** Includes `health`, `attack` and `speed` when there is a `player`, and `score` when the game is `scored`. */
  readonly variables: readonly Variable[];
  /** Rules for commands, in the order in which they are tried. Topics come last. */
  readonly rules: readonly CommandRule[];
  /** The rules that walk characters along their routes come first. */
  readonly everyTurn: readonly Rule[];
  readonly menus: readonly Menu[];
  /** Present when the player has figures and can fight. */
  readonly player?: Player;
  readonly scored?: boolean;
  readonly allowDrop: boolean;
  /** Other words that the player may type for some, anywhere in the game. */
  readonly synonyms?: readonly { readonly word: string; readonly others: readonly string[]; readonly at?: Position }[];
  /** With this many items held or worn, the player can take no more. A rule can still give one. */
  readonly carryLimit?: number;
  /** Findings that the author accepts. */
  readonly allow: readonly FindingCode[];
  /** Set when rooms `0` to `width × height − 1` form a grid. Their exits are already in `rooms`. */
  readonly grid?: Grid;
}

/** The shape of a grid of rooms, numbered row by row from the north-west. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Said when the player walks into an edge. */
  readonly border: string;
}

/** A place where the player can be. */
export interface Room {
  readonly id: string;
  readonly name: string;
  readonly description: Description;
  readonly image?: Image;
  readonly exits: readonly Exit[];
  /** The first of these whose condition holds runs when the player comes in. */
  readonly enter: readonly Rule[];
  /** Always dark, or dark while a condition holds. A light at hand overrides either. */
  readonly dark?: true | Condition;
  /** Findings that it causes, and that the author accepts. */
  readonly allow?: readonly FindingCode[];
  readonly at?: Position;
}

/** One way out of a room. The way back is another exit, in the other room. */
export interface Exit {
  /** In lower case, with standard directions written in full. */
  readonly direction: string;
  /** A room's id. It is the one id in a world that may be undefined: `check` reports that as a hole. */
  readonly to: string;
  readonly condition?: Condition;
  /** The `else` text: said when the condition does not hold. */
  readonly refusal?: string;
  /** The player is not shown it, or its door, while the condition does not hold. */
  readonly hidden?: boolean;
  /** The id of the door that stands in this exit. */
  readonly door?: string;
  /** The author means there to be no way back. */
  readonly oneWay?: boolean;
  /** Findings that it causes, and that the author accepts. */
  readonly allow?: readonly FindingCode[];
  /** Where the direction is written. An exit made by a grid has no position. */
  readonly at?: Position;
  /** Where the destination is written. */
  readonly toAt?: Position;
}

/** The state of a door or a lid. */
export type Closure = 'open' | 'closed' | 'locked';

/** An item, a character or a door. */
export interface Thing {
  readonly id: string;
  readonly kind: 'item' | 'character' | 'door';
  readonly name: string;
  readonly aliases: readonly string[];
  readonly tags: readonly string[];
  readonly description: Description;
  readonly image?: Image;
  /** Where it starts: a room, a container, a supporter or `player`. A door is wherever its exits are. */
  readonly place?: string;
  /** Answers a command that names the thing when it is not at hand. */
  readonly absent?: string;
  /** Scenery: an item that `get` refuses. */
  readonly fixed?: boolean;
  /** Things go in a container and on a supporter. */
  readonly holds?: 'in' | 'on';
  /** Ids of the only items that the player may put in or on it. Without the list, any item will go. */
  readonly accepts?: readonly string[];
  /** How a door, or a container with a lid, starts. */
  readonly closure?: Closure;
  /** Ids of the doors and containers to which this is a key. */
  readonly unlocks?: readonly string[];
  readonly wearable?: boolean;
  /** It starts on the player's body. */
  readonly worn?: boolean;
  /** A light that is always lit, or a lamp that starts on or off. */
  readonly light?: 'always' | 'on' | 'off';
  /** Attack and speed count while it is held (worn, if wearable). Health is added once, the first time. */
  readonly bonus?: Figures;
  readonly monster?: AdventureMonster;
  /** Ids of the rooms that a character walks through, in a loop. The rule that moves it is already in `everyTurn`. */
  readonly route?: readonly string[];
  /** A character's answer when asked about something that is not a topic. */
  readonly shrug?: string;
  /** Findings that it causes, and that the author accepts. */
  readonly allow?: readonly FindingCode[];
  readonly at?: Position;
}

/** What makes a character a monster. */
export interface AdventureMonster extends MonsterFigures {
  /** Ids of the items that the player takes when it, and its clone, are dead. */
  readonly loot: readonly string[];
  /** Directions that cannot be taken from the room that it is in. */
  readonly bars: readonly string[];
  /** Runs after the loot is taken. */
  readonly defeated?: Rule;
}

/** The player as a fighter. The figures themselves are the variables `health`, `attack` and `speed`. */
export interface Player {
  /** With a name, fights are told as the televised battle tells them. Without one, the hero is "you". */
  readonly name?: string;
  /** The ending text when health reaches 0. */
  readonly death: string;
}

/** A numbered conversation menu. `talk to` opens the first one that a character has. */
export interface Menu {
  readonly id: string;
  readonly character: string;
  /** Runs each time that the menu opens. */
  readonly greeting: readonly Effect[];
  readonly choices: readonly Choice[];
  readonly at?: Position;
}

/** A flag, a bounded whole number, or one of some words. */
export type Variable = {
  readonly id: string;
  /** Listed in the status line. */
  readonly show: boolean;
  /** Set on one that no author wrote: the id of the character whose place on its route it keeps. */
  readonly walker?: string;
  /** Findings that it causes, and that the author accepts. */
  readonly allow?: readonly FindingCode[];
  readonly at?: Position;
} & (
  | { readonly kind: 'flag'; readonly start: boolean }
  | { readonly kind: 'number'; readonly start: number; readonly min: number; readonly max: number }
  | { readonly kind: 'word'; readonly start: string; readonly values: readonly string[] }
);

/** A world with nothing in it, to spread into a new one. */
export const EMPTY_WORLD: World = {
  title: '',
  starts: [],
  rooms: [],
  things: [],
  variables: [],
  rules: [],
  everyTurn: [],
  menus: [],
  allowDrop: false,
  allow: [],
};

/** Whether `get` can ever take the thing. `has all` means all of these. */
export function isPortable(thing: Thing): boolean {
  return thing.kind === 'item' && !thing.fixed;
}

/**
 * The variables that doors, lids and lamps bring with them. Each has its thing's id, so rules read
 * and change it like any other: `if: gate = locked`, `set: { lamp: off }`.
 */
export function thingStates(things: readonly Thing[]): Variable[] {
  return things.flatMap(({ id, closure, light }): Variable[] => {
    if (closure) return [{ id, show: false, kind: 'word', start: closure, values: ['open', 'closed', 'locked'] }];
    if (light && light !== 'always') return [{ id, show: false, kind: 'word', start: light, values: ['off', 'on'] }];
    return [];
  });
}
