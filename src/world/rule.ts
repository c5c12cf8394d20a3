/** Rules, and the conditions and effects that they are made of. None of it is code: it is all plain data. */
import type { Position } from './source.js';

/** How a number or a word is compared. Words and flags take only `=` and `!=`. */
export type Comparison = '=' | '!=' | '<' | '<=' | '>' | '>=';

/** What a variable can hold. */
export type VariableValue = boolean | number | string;

/** Something that is true or false of the game at a given moment. Every string in it is an id or a tag. */
export type Condition =
  /** Held or worn. */
  | { readonly kind: 'has'; readonly item: string }
  /** Every item that is not fixed, or every such item with the tag. */
  | { readonly kind: 'has-all'; readonly tag?: string }
  | { readonly kind: 'carrying'; readonly tag?: string; readonly is: Comparison; readonly count: number }
  | { readonly kind: 'wearing'; readonly item: string }
  | { readonly kind: 'at'; readonly room: string }
  /** Held, in the room, or in or on something open that is. Darkness makes no difference. */
  | { readonly kind: 'here'; readonly thing: string }
  /** `place` is a room, a container, a supporter or `player`. */
  | { readonly kind: 'in'; readonly thing: string; readonly place: string }
  /** A bare flag is `= true`. `variable` may also be a door, a lid or a lamp: see `thingStates`. */
  | { readonly kind: 'compare'; readonly variable: string; readonly is: Comparison; readonly value: VariableValue }
  /** The once-only rule with this id has run. */
  | { readonly kind: 'done'; readonly rule: string }
  /** The player's room is dark and nothing lights it. */
  | { readonly kind: 'dark' }
  | { readonly kind: 'not'; readonly operand: Condition }
  | { readonly kind: 'and' | 'or'; readonly operands: readonly Condition[] };

/** One thing that a rule does. In any text, `{name}` shows a variable. */
export type Effect = { readonly at?: Position } & (
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'give'; readonly item: string }
  | { readonly kind: 'remove'; readonly thing: string }
  /** `thing` may be `player`. `place` is a room, a container, a supporter or `player`. */
  | { readonly kind: 'move'; readonly thing: string; readonly place: string }
  | { readonly kind: 'set'; readonly variable: string; readonly value: VariableValue }
  | { readonly kind: 'add'; readonly variable: string; readonly amount: number }
  | { readonly kind: 'win' | 'lose' | 'reset'; readonly text: string }
  /** Opens a conversation menu. */
  | { readonly kind: 'menu'; readonly menu: string }
  | {
      readonly kind: 'if';
      readonly condition: Condition;
      readonly whenTrue: readonly Effect[];
      readonly whenFalse: readonly Effect[];
    }
);

/** A condition and its effects. What makes it run depends on where in the world it stands. */
export interface Rule {
  /** Present on every once-only rule, so that saves can name it. */
  readonly id?: string;
  readonly once?: boolean;
  readonly condition?: Condition;
  readonly effects: readonly Effect[];
  readonly at?: Position;
  /** Where the condition is written. */
  readonly conditionAt?: Position;
}

/** Matches many commands at once. */
export interface Wildcard {
  /** The verb, or the first words, to match. Without it, every action but `look` and `inventory` matches. */
  readonly verb?: string;
  /** Verbs or whole commands that it leaves alone. */
  readonly except: readonly string[];
}

/** A rule that answers the player's words. */
export interface CommandRule extends Rule {
  /** As the author wrote them. Empty on a wildcard rule. */
  readonly commands: readonly string[];
  readonly wildcard?: Wildcard;
  /** Set on a topic of conversation, whose commands are "ask CHARACTER about WORDS". */
  readonly topic?: { readonly character: string; readonly about: string };
  /** Set on a rule written under a room. Its condition then opens with `at` that room. */
  readonly room?: string;
  /** The `else` text: said when no rule for the command holds. That of a room's rule is said only there. */
  readonly refusal?: string;
}

/** One numbered line of a conversation menu. It is offered while its condition holds. */
export interface Choice extends Rule {
  readonly text: string;
  /** Closes the menu. After any other choice it stays open, unless a `menu` effect opens another. */
  readonly ends?: boolean;
}

/** Text in parts. Each part is shown if its condition holds, or else its `otherwise` is. */
export type Description = readonly DescriptionPart[];

/** One part of a description. */
export interface DescriptionPart {
  readonly text: string;
  readonly condition?: Condition;
  readonly otherwise?: string;
  readonly at?: Position;
}

/** Finds `{name}` in a text, as its second group. Its first group is `{name}` where the author wrote `{{name}}`. */
export const PLACEHOLDER = /\{(\{[\p{L}\p{N}_]+\})\}|\{([\p{L}\p{N}_]+)\}/gu;

/** Of some rules, those that apply in a room: its own, and those of no room. */
export function rulesIn(rules: readonly CommandRule[], room: string | undefined): CommandRule[] {
  return rules.filter((rule) => rule.room === undefined || rule.room === room);
}

/** What is said when none of these rules holds: the last `else` text among them. */
export function lastRefusal(rules: readonly CommandRule[]): string | undefined {
  return rules.findLast((rule) => rule.refusal !== undefined)?.refusal;
}
