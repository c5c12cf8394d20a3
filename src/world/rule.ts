/** Rules, and the effects that they are made of. None of it is code: it is all plain data. */
import type { Condition, VariableValue } from './condition.js';
import type { FindingCode } from './finding.js';
import type { Position } from './source.js';

/** One thing that a rule does. In any text, `{name}` shows a variable. */
export type Effect = { readonly at?: Position } & (
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'give'; readonly item: string }
  | { readonly kind: 'remove'; readonly thing: string }
  /** `thing` may be `player`. `place` is a room, a container, a supporter or `player`. A walk is told to whoever sees it. */
  | { readonly kind: 'move'; readonly thing: string; readonly place: string; readonly isWalk?: boolean }
  /** `move: { THING: here }`: to the player's room. */
  | { readonly kind: 'bring'; readonly thing: string }
  /** Two things change places. A character that would be carried, or in a holder, comes to the player's room. */
  | { readonly kind: 'swap'; readonly things: readonly [string, string] }
  | { readonly kind: 'set'; readonly variable: string; readonly value: VariableValue }
  | { readonly kind: 'add'; readonly variable: string; readonly amount: number }
  /** `ending` is the author's name for a win or a loss. */
  | { readonly kind: 'win' | 'lose' | 'reset'; readonly text: string; readonly ending?: string }
  /** Opens a conversation menu. */
  | { readonly kind: 'menu'; readonly menu: string }
  | {
      readonly kind: 'if';
      readonly condition: Condition;
      readonly whenTrue: readonly Effect[];
      readonly whenFalse: readonly Effect[];
    }
  /** Runs one branch. With `percent`, the first of two has that chance. Without, all are equally likely. */
  | { readonly kind: 'chance'; readonly branches: readonly (readonly Effect[])[]; readonly percent?: number }
);

/** A `chance` or a `oneOf`. */
export type Chance = Extract<Effect, { kind: 'chance' }>;

/** A condition and its effects. What makes it run depends on where in the world it stands. */
export interface Rule {
  /** Present on every once-only rule, so that saves can name it. */
  readonly id?: string;
  readonly once?: boolean;
  readonly condition?: Condition;
  readonly effects: readonly Effect[];
  /** Findings that it causes, and that the author accepts. */
  readonly allow?: readonly FindingCode[];
  readonly at?: Position;
  /** Where the condition is written. */
  readonly conditionAt?: Position;
  /** Set on the rule that a `route` stands for: the id of its character. */
  readonly walker?: string;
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
  /** The player must think of its commands: they are never offered or suggested. */
  readonly secret?: boolean;
  /** Set on a topic of conversation, whose commands are "ask CHARACTER about WORDS". */
  readonly topic?: { readonly character: string; readonly about: string };
  /** Set on a rule written under a room. Its condition then opens with `at` that room. */
  readonly room?: string;
  /** The `else` text: said when no rule for the command holds. That of a room's rule is said only there. */
  readonly refusal?: string;
  /** A rule written with `{thing}` is a run of copies, one for each thing. This is the id of that thing. */
  readonly forThing?: string;
  /** On the first copy of the run: the rule as its author wrote it. */
  readonly template?: Written;
}

/** A part of a game file, as it stands there. A mapping is its pairs, in order. */
export type Written = string | null | readonly Written[] | { readonly pairs: readonly (readonly [string, Written])[] };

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

/** Stands between the texts of a `cycle`, which a world keeps as one string. */
export const CYCLE_MARK = '\u001e';

/** The texts of a `cycle`, or else the one text. */
export function variantsOf(text: string): string[] {
  return text.split(CYCLE_MARK);
}

/** Of some rules, those that apply in a room: its own, and those of no room. */
export function rulesIn(rules: readonly CommandRule[], room: string | undefined): CommandRule[] {
  return rules.filter((rule) => rule.room === undefined || rule.room === room);
}

/** What is said when none of these rules holds: the last `else` text among them. */
export function lastRefusal(rules: readonly CommandRule[]): string | undefined {
  return rules.findLast((rule) => rule.refusal !== undefined)?.refusal;
}
