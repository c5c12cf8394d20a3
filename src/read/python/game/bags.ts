/** The ways in which a game can keep what has been collected. */
import { AT_START, type State } from '../logic/supposition.js';
import type { Step, Term } from '../logic/terms.js';
import { type Box, entriesOf, makeDict, rowContents, type Value } from '../logic/values.js';
import type { Span } from '../syntax/tree.js';
import type { Game } from './game.js';
import type { Place } from './places.js';

/** Where a game keeps what has been collected: a list, a set, a dict, a flag for each item, or just a count. */
export interface Bag {
  readonly at: Span;
  /** The steps that add to it, each with what it adds. */
  readonly pickups: readonly { readonly step: Step; readonly value: Term }[];
  /** What it holds in a state. A count holds so many nulls. */
  read(state: State): Value[];
  with(state: State, values: readonly Value[]): State;
}

const ADDING = new Set(['append', 'add', 'insert', 'extend']);

/** Whatever a turn adds to, boxes first. One of them may be the inventory. */
export function bagsOf(game: Game): Bag[] {
  const { inquiry } = game;
  const records = new Set(
    [...(game.table?.rooms.values() ?? [])].flatMap(({ record }) => [
      record,
      ...entriesOf(record).map(({ value }) => value),
    ]),
  );
  const byBox = new Map<Box, Bag['pickups'][number][]>();
  for (const step of inquiry.turn.writes) {
    const box = inquiry.boxOf(step.target);
    const value = step.args[step.method === 'insert' ? 1 : 0];
    if (!box || !value || records.has(box) || step.target.kind === 'box') continue;
    const adds = box.type === 'dict' ? step.method === 'store' && box.contents?.size === 0 : ADDING.has(step.method);
    if (adds) byBox.set(box, [...(byBox.get(box) ?? []), { step, value }]);
  }
  return [
    ...[...byBox].map(([box, pickups]) => boxBag(box, pickups)),
    ...flagBag(game),
    ...counters(game).map(countBag),
  ];
}

/** The places that count upwards. */
export function counters(game: Game): Place[] {
  return game.places.filter((place) => place !== game.room && place.read(AT_START) === 0);
}

function boxBag(box: Box, pickups: Bag['pickups']): Bag {
  const contentsOf = (values: readonly Value[]) =>
    box.type === 'dict'
      ? makeDict(
          values.map((key) => ({ key, value: true })),
          box.at,
        ).contents
      : rowContents(values);
  return {
    at: box.at,
    pickups,
    read: (state) =>
      [...((state.boxes.get(box) ?? box.contents)?.values() ?? [])].map((entry) =>
        box.type === 'dict' ? entry.key : entry.value,
      ),
    with: (state, values) => ({ ...state, boxes: new Map(state.boxes).set(box, contentsOf(values) ?? new Map()) }),
  };
}

function countBag(place: Place): Bag {
  const count = (state: State): number => {
    const value = place.read(state);
    return typeof value === 'number' && Number.isInteger(value) && value > 0 && value < 1000 ? value : 0;
  };
  return {
    at: place.at,
    pickups: place.stores.map((step) => ({ step, value: step.value })),
    read: (state) => Array<Value>(count(state)).fill(null),
    with: (state, values) => place.with(state, values.length),
  };
}

/** Variables such as `has_sword`, each set once. One that ends the game as soon as it is set is no item. */
function flagBag(game: Game): Bag[] {
  const isRaised = ({ value }: Place['stores'][number]): boolean =>
    value.kind === 'constant' && (value.value === true || value.value === 1);
  const raise = (place: Place, state: State): State => place.with(state, place.read(AT_START) === 0 ? 1 : true);
  const flags = game.places.filter(
    (place) =>
      (place.read(AT_START) === 0 || place.read(AT_START) === false) &&
      place.stores.some(isRaised) &&
      place.stores.every(({ value }) => value.kind === 'constant') &&
      !game.inquiry.outcome(raise(place, game.stateIn(game.start))).ends(),
  );
  const read = (state: State): Value[] =>
    flags.filter((flag) => flag.read(state) === 1 || flag.read(state) === true).map(({ name }) => name);
  const set = (state: State, values: readonly Value[]): State =>
    flags.reduce(
      (now, flag) => (values.includes(flag.name) ? raise(flag, now) : flag.with(now, flag.read(AT_START))),
      state,
    );
  const pickups = flags.flatMap(({ stores }) => stores.filter(isRaised).map((step) => ({ step, value: step.value })));
  return flags[0] ? [{ at: flags[0].at, pickups, read, with: set }] : [];
}

/** What a bag holds in one state and did not in another. */
export function gainsOf(bag: Bag, before: State, after: State): Value[] {
  const held = new Map<Value, number>();
  for (const value of bag.read(before)) held.set(value, (held.get(value) ?? 0) + 1);
  return bag.read(after).filter((value) => {
    const left = held.get(value) ?? 0;
    held.set(value, left - 1);
    return left <= 0;
  });
}
