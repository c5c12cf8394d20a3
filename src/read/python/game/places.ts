/** The places where a game keeps its state from turn to turn: variables, and entries such as `player['room']`. */
import { operate } from '../logic/operations.js';
import type { State } from '../logic/supposition.js';
import { type Step, type Term, termsWithin } from '../logic/terms.js';
import { type Box, isKeyed, type Value } from '../logic/values.js';
import type { Span } from '../syntax/tree.js';
import { type Inquiry, withEntry } from './inquiry.js';

/** A step that puts a value in a place. */
export type Store = Step & { readonly value: Term };

/** One variable or entry that the turn changes. */
export interface Place {
  readonly name: string;
  /** Where it gets its first value. */
  readonly at: Span;
  readonly stores: readonly Store[];
  /** Whether what it held before has a bearing on what it holds next, as is so for the current room. */
  feedsBack(): boolean;
  read(state: State): Value;
  with(state: State, value: Value): State;
}

/** Every place that a turn changes. */
export function placesOf(inquiry: Inquiry): Place[] {
  const inLoop = inquiry.turn.steps.slice(0, inquiry.turn.stepsInLoop);
  return [...variables(inquiry, inLoop), ...entries(inquiry, inLoop)];
}

function variables(inquiry: Inquiry, steps: readonly Step[]): Place[] {
  return [...inquiry.turn.carried.keys()]
    .filter((held) => !held.isTyped)
    .map((held): Place => {
      inquiry.budget.spend(steps.length >> 2);
      const stores = steps.filter(
        (step): step is Step & { kind: 'assign' } => step.kind === 'assign' && step.cell === held.cell,
      );
      const initial = inquiry.outcome(inquiry.atStart.state).supposition.value(held);
      return {
        name: held.cell.name,
        at: held.at,
        stores,
        feedsBack: () => termsWithin(stores.flatMap(({ guard, value }) => [guard, value])).has(held),
        read: ({ cells }) => (cells.has(held.cell) ? (cells.get(held.cell) ?? null) : initial),
        with: (state, value) => ({ ...state, cells: new Map(state.cells).set(held.cell, value) }),
      };
    });
}

function entries(inquiry: Inquiry, steps: readonly Step[]): Place[] {
  const found: (Place & { box: Box; key: Value; stores: Store[] })[] = [];
  for (const step of steps) {
    if (step.kind !== 'write' || step.method !== 'store') continue;
    const [keyTerm, value] = step.args;
    const box = inquiry.boxOf(step.target);
    if (keyTerm?.kind !== 'constant' || !value || !box) continue;
    const key = keyTerm.value;
    inquiry.budget.spend(found.length);
    const store = Object.assign(step, { value });
    const known = found.find((place) => place.box === box && place.key === key);
    if (known) known.stores.push(store);
    else {
      const operator = isKeyed(box) && box.type !== 'dict' ? 'attribute' : 'index';
      found.push({
        box,
        key,
        name: String(key),
        at: box.contents?.get(key)?.valueAt ?? box.at,
        stores: [store],
        feedsBack: () => true,
        read: (state) => operate(operator, [box, key], (one) => state.boxes.get(one) ?? one.contents, box.at),
        with: (state, to) => withEntry(state, box, key, to),
      });
    }
  }
  return found;
}
