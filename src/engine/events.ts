/** Everything that an adventure can tell a `Television`. Events hold facts; the television words them. */
import type { Happening } from '../battle/exchange.js';
import type { VariableValue } from '../world/condition.js';
import type { Wording } from '../world/world.js';

/** A thing, as an event names it. */
export interface Named {
  readonly id: string;
  readonly name: string;
}

/** A thing as the player sees it now. */
export interface SeenThing extends Named {
  readonly kind: 'item' | 'character' | 'door';
  /** Words that name it, and nothing else, in a command. */
  readonly handle: string;
  /** Such as "worn", "closed" or "on". */
  readonly notes: readonly string[];
  /** Whether its contents are in it or on it. */
  readonly holds?: 'in' | 'on';
  readonly contents: readonly SeenThing[];
}

/** What the player can see at the end of a turn. */
export interface Status {
  readonly room: Named;
  readonly dark: boolean;
  readonly things: readonly SeenThing[];
  readonly exits: readonly string[];
  readonly inventory: readonly SeenThing[];
  /** The variables marked `show`. */
  readonly variables: readonly { readonly id: string; readonly value: VariableValue }[];
  /** The lines of an open conversation menu, to be numbered from 1. */
  readonly choices: readonly string[];
}

/** A built-in action that succeeded. */
export type Deed =
  | 'get'
  | 'drop'
  | 'wait'
  | 'open'
  | 'close'
  | 'lock'
  | 'unlock'
  | 'put-in'
  | 'put-on'
  | 'wear'
  | 'remove'
  | 'turn-on'
  | 'turn-off';

/** Why a command was refused. */
export type Refusal =
  | 'not-now'
  | 'no-use'
  | 'absent'
  | 'scenery'
  | 'too-dark'
  | 'no-exit'
  | 'way-blocked'
  | 'way-barred'
  | 'fixed'
  | 'already-held'
  | 'hands-full'
  | 'not-held'
  | 'not-there'
  | 'no-dropping'
  | 'no-fighting'
  | 'stalemate'
  | 'no-answer'
  | 'not-wanted'
  | 'already'
  | 'closed'
  | 'locked'
  | 'no-key'
  | 'wrong-key'
  | 'will-not-go'
  | 'not-worn'
  | 'nothing-to-get'
  | 'nothing-to-undo'
  | 'nothing-to-repeat'
  | 'no-pronoun'
  | 'no-choice'
  | 'no-score'
  | 'game-over'
  | 'endless'
  | 'no-route'
  | 'right-here'
  | 'detail'
  | 'nothing-to-mend'
  | 'nothing-felt'
  | 'nothing-smelt'
  | 'nothing-heard'
  | 'nothing-found'
  | 'no-effect'
  | 'unwelcome'
  | 'not-food'
  | 'no-rest'
  | 'no-reply';

/** A command that was understood and changed nothing. */
export interface RefusedEvent {
  readonly kind: 'refused';
  readonly reason: Refusal;
  /** The author's own words for the refusal, which replace the usual ones. */
  readonly text?: string;
  readonly thing?: Named;
  readonly other?: Named;
  /** The direction, name or state that the refusal is about. */
  readonly word?: string;
  readonly exits?: readonly string[];
  /** The command that was probably meant. */
  readonly suggestion?: string | undefined;
}

/** One happening of a fight, with the figures after it. */
export interface FightEvent {
  readonly kind: 'fight';
  readonly happening: Happening;
  /** The player's name, if the game gives one. */
  readonly hero?: string | undefined;
  readonly monster: Named;
  readonly heroHealth: number;
  readonly monsterHealth: number;
  readonly roar?: string;
}

/** A command that only the program around the engine can carry out. */
export interface RequestEvent {
  readonly kind: 'request';
  readonly command: 'save' | 'load' | 'quit' | 'hint' | 'map';
  /** What was typed after the command, such as a save's name. */
  readonly argument: string;
}

/** One thing that happened in an adventure. Later releases may add kinds, reasons and fields. */
export type GameEvent =
  /** It tells a television the game's language, if the game has one. */
  | ({ readonly kind: 'begin'; readonly title: string; readonly intro: string } & Wording)
  /** The description is given on arriving and on `look`, and is empty on other turns. */
  | { readonly kind: 'room'; readonly room: Named; readonly description: string; readonly dark: boolean }
  | ({ readonly kind: 'status' } & Status)
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'did'; readonly deed: Deed; readonly thing?: Named; readonly other?: Named }
  | { readonly kind: 'examined'; readonly thing: SeenThing; readonly description: string }
  | { readonly kind: 'inventory'; readonly inventory: readonly SeenThing[] }
  | { readonly kind: 'topics'; readonly character: Named; readonly topics: readonly string[] }
  /** A character on a route comes into the player's room, or leaves it: by `direction`, if an exit leads its way. */
  | { readonly kind: 'walked'; readonly character: Named; readonly arrives: boolean; readonly direction?: string }
  | FightEvent
  | { readonly kind: 'reset'; readonly text: string }
  /** `name` is the author's for this ending, and is not meant for the player. */
  | { readonly kind: 'ending'; readonly outcome: 'won' | 'lost'; readonly text: string; readonly name?: string }
  | { readonly kind: 'score'; readonly score: number; readonly max: number }
  | RefusedEvent
  | { readonly kind: 'not-understood'; readonly word?: string | undefined; readonly suggestion?: string | undefined }
  /** With options, it asks which of them was meant. With none, it asks for the rest of `command`, or what to do with `thing`. */
  | { readonly kind: 'question'; readonly command: string; readonly options: readonly Named[]; readonly thing?: Named }
  /** `commands` are those that the game has a use for. */
  | { readonly kind: 'help'; readonly commands: readonly string[] }
  | { readonly kind: 'undone'; readonly command: string }
  | RequestEvent
  /** A message from the program around the engine, such as a hint or "Saved". A picture must not be wrapped. */
  | { readonly kind: 'notice'; readonly text: string; readonly picture?: boolean };
