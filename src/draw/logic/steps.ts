/**
 * The one description of a game's logic, and the plain words for its conditions and values. The
 * pseudocode prints these steps and the flowchart draws them, so the two cannot disagree.
 */

import { type Condition, conditionPhrase, type Phrasing, type VariableValue } from '../../world/condition.js';
import type { FindingCode } from '../../world/finding.js';
import { PLAYER } from '../../world/world.js';
import { oneLine } from '../measure.js';
import type { Names } from '../names.js';

/** One step. `prevents` names the holes that a draft has when it lacks this step. */
export type LogicStep = { readonly prevents?: readonly FindingCode[] } & (
  | { readonly kind: 'output' | 'input' | 'do' | 'call'; readonly text: string }
  /** Leaves the part at once. */
  | { readonly kind: 'return' }
  /** The first arm whose test holds runs, or else `otherwise` does. */
  | { readonly kind: 'branch'; readonly arms: readonly Arm[]; readonly otherwise: readonly LogicStep[] }
  | { readonly kind: 'loop'; readonly test: string; readonly steps: readonly LogicStep[] }
);

/** One way through a branch. */
export interface Arm {
  readonly test: string;
  readonly steps: readonly LogicStep[];
  readonly prevents?: readonly FindingCode[];
}

/** One function of the pseudocode, and one chart. */
export interface Part {
  /** The function's name, and what `--part` takes. */
  readonly id: string;
  readonly title: string;
  readonly parameters?: readonly string[];
  /** The test by which the main loop picks this part. Absent if the part does not answer a command. */
  readonly answers?: string;
  readonly steps: readonly LogicStep[];
}

/** Prints some fixed words. */
export function say(text: string): LogicStep {
  return output(quoted(text));
}

/** Prints an expression. */
export function output(expression: string): LogicStep {
  return { kind: 'output', text: `OUTPUT ${expression}` };
}

/** Changes the state. */
export function act(text: string): LogicStep {
  return { kind: 'do', text };
}

/** Runs another part. */
export function call(id: string, ...values: readonly string[]): LogicStep {
  return { kind: 'call', text: `CALL ${id}(${values.join(', ')})` };
}

/** An arm of a branch. */
export function when(test: string, ...steps: readonly LogicStep[]): Arm {
  return { test, steps };
}

/** A branch, as a list of steps: with no arms it is just `otherwise`, and a lone branch there joins its arms. */
export function branch(arms: readonly Arm[], otherwise: readonly LogicStep[] = []): LogicStep[] {
  if (arms.length === 0) return [...otherwise];
  const [only] = otherwise;
  if (otherwise.length === 1 && only?.kind === 'branch') return [{ ...only, arms: [...arms, ...only.arms] }];
  return [{ kind: 'branch', arms, otherwise }];
}

/** Notes the holes that a step or an arm prevents. */
export function preventing<Marked extends LogicStep | Arm>(
  marked: Marked,
  ...prevents: readonly FindingCode[]
): Marked {
  return { ...marked, prevents };
}

/** Ends the main loop. */
export const STOP_PLAYING = act('SET playing TO false');

/** Text as a string in pseudocode. */
export function quoted(text: string): string {
  return `"${oneLine(text).replace(/["\\]/g, '\\$&')}"`;
}

/** A variable's value as pseudocode writes it. */
export function valueText(value: VariableValue): string {
  return typeof value === 'string' ? quoted(value) : String(value);
}

/** A condition as a test in pseudocode, or with `holds` false, its opposite. */
export function testText(condition: Condition, names: Names, holds = true): string {
  const phrasing: Phrasing = {
    thing: (id) => quoted(names.of(id)),
    room: (id) => quoted(names.room(id)),
    place: (id) => placeText(id, names),
    variable: (id) => (names.thing(id) ? quoted(names.of(id)) : id),
    value: valueText,
    collection: (tag) => everyItem(tag, names),
  };
  return conditionPhrase(condition, phrasing, holds);
}

function everyItem(tag: string | undefined, names: Names): string {
  const count = names.countItems(tag);
  const kind = tag === undefined || count === names.countItems() ? '' : `${tag} `;
  return count === 1 ? `the only ${kind}item` : `all ${count} ${kind}items`;
}

/** A place with its preposition: `in inventory`, `on "table"`, `in "Hall"`. */
export function placeText(place: string, names: Names): string {
  if (place === PLAYER) return 'in inventory';
  const holder = names.thing(place);
  return holder?.holds ? `${holder.holds} ${quoted(holder.name)}` : `in ${quoted(names.room(place))}`;
}
