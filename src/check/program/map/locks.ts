/** Tells what a move takes, by comparing what was held where it worked with what was held where it did not. */
import type { Span } from '../../../read/python/source.js';
import { addTo, intersection, memoised } from '../../../world/lists.js';
import type { Deed, Survey } from './survey.js';

/** The places in the code that do something which a map cannot hold. */
export type Doubts = Set<Span>;

const keyOf = memoised((held: readonly string[]): string => [...new Set(held)].sort().join('\n'));

/** By room: each set of things that was held there, in states whose every move was tried and which lead on. */
const handsByRoom = memoised(({ visits, deeds }: Survey) => {
  const hands = new Map<string, { key: string; held: readonly string[] }[]>();
  const seen = new Set<string>();
  for (const { stop, room, held } of visits.values())
    if (!stop.moves || stop.isPartial) seen.add(`${room}\n${keyOf(held)}`);
  for (const { from, to, held } of deeds) {
    const key = from === to ? undefined : keyOf(held);
    if (key !== undefined && seen.size < seen.add(`${from}\n${key}`).size) addTo(hands, from, { key, held });
  }
  return hands;
});

/** The fewest things that tell the states of a room in which `deeds` were done from the rest. Undefined if no things do. */
export function needsOf(
  survey: Survey,
  room: string,
  deeds: readonly Deed[],
  excused: readonly Deed[] = [],
  own?: string,
): string[] | undefined {
  const done = new Set([...deeds, ...excused].map(({ held }) => keyOf(held)));
  const refused = (handsByRoom(survey).get(room) ?? []).filter(
    ({ key, held }) => !done.has(key) && !held.includes(own ?? '\n'),
  );
  if (refused.length === 0) return own === undefined && isFickle(survey, room, deeds) ? undefined : [];
  const explains = (needs: readonly string[]): boolean =>
    refused.every(({ held }) => needs.some((name) => !held.includes(name)));
  const always = [...(intersection(deeds.map(({ held }) => new Set(held))) ?? [])];
  if (!explains(always)) return undefined;
  return always.reduce((needs, name) => [needs.filter((each) => each !== name), needs].find(explains) ?? needs, always);
}

/** By room: the moves that leave it. */
const leavingByRoom = memoised(({ deeds }: Survey) => {
  const leaving = new Map<string, Deed[]>();
  for (const deed of deeds) if (deed.from !== deed.to && !deed.move.from.isPartial) addTo(leaving, deed.from, deed);
  return leaving;
});

/** Whether an exit is shut at some prompt at which others are open, though the same things are held. */
function isFickle(survey: Survey, room: string, deeds: readonly Deed[]): boolean {
  const [open, to] = [new Set(deeds.map(({ move }) => move.from)), deeds[0]?.to];
  const leaving = leavingByRoom(survey).get(room) ?? [];
  for (const deed of leaving) if (deed.to === to) open.add(deed.move.from);
  const sites = new Set([...open].map(({ state }) => state?.site));
  return leaving.some(({ move: { from }, direction }) => direction && !open.has(from) && sites.has(from.state?.site));
}
