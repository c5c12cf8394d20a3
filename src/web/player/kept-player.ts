/** A player whose place is kept in the browser: over a reload, between tabs, and when the page moves. */
import { compileGame } from '../../engine/game.js';
import { sharesMostIds } from '../../engine/restore.js';
import { readSave } from '../../engine/save.js';
import type { Session } from '../../engine/session.js';
import { languageOf } from '../../world/language/language.js';
import type { World } from '../../world/world.js';
import { keep, recall, recallEverywhere } from '../shared/browser.js';
import { historyIn, type Place, wholeSteps } from './place.js';
import { Player } from './player.js';
import { newPlaythrough, type Playthrough } from './playthrough.js';

/** What storage holds: a place, and when it was left. */
interface Stored extends Place {
  readonly time: number;
}

/** What the pages of Roomwright 0.1 store: the moves, and where they led unless that was an ending. */
interface StoredMoves extends Playthrough {
  readonly save?: string;
}

/** Opens a game where it was left. `onMove` is told whether the browser has the place. */
export function keptPlayer(
  world: World,
  onMove: (session: Session, isKept: boolean) => void,
  onMap: () => void,
): Player {
  const { title } = world;
  const { say } = languageOf(world);
  /** What storage held when this page last read or wrote it. */
  let known = JSON.stringify(recall(title));
  /** Only a move is written, so that opening a page never replaces a place. */
  let isReading = true;

  const store = (place: Place): boolean => {
    const stored = { ...place, time: Date.now() };
    if (!keep(title, stored)) return false;
    known = JSON.stringify(stored);
    return true;
  };
  const storeWhatFits = (): boolean => {
    const { place } = player;
    return store(place) || store({ ...place, story: [], steps: wholeSteps(place.steps).slice(-1) });
  };
  const goOn = (place: Place | undefined, message?: string): boolean => {
    isReading = true;
    if (place) player.resume(place);
    if (place && message) player.prompt(message);
    isReading = false;
    return place !== undefined;
  };
  const followOtherTab = (): boolean => {
    const stored = recall(title);
    const before = known;
    known = JSON.stringify(stored);
    return known !== before && goOn(readPlace(world, stored), say('page-other-tab'));
  };

  const player: Player = new Player(world, newPlaythrough(), {
    onMap,
    isStale: followOtherTab,
    onMove: (_, session) => onMove(session, isReading || storeWhatFits()),
  });
  if (!goOn(readPlace(world, recall(title)))) {
    goOn(placeElsewhere(world), say('page-elsewhere'));
    onMove(player.session, storeWhatFits());
  }
  addEventListener('storage', followOtherTab);
  return player;
}

/** A site such as itch.io gives each upload a new path. This is the latest place of this game under any other. */
function placeElsewhere(world: World): Place | undefined {
  const game = compileGame(world);
  return recallEverywhere(world.title)
    .flatMap((stored) => readPlace(world, stored) ?? [])
    .filter(({ steps, saves }) => {
      const { misfit } = historyIn(game, steps);
      const isBegun = steps.length > 1 || steps[0]?.turns || saves.length > 0;
      return isBegun && (!misfit || sharesMostIds(game, misfit));
    })
    .sort((a, b) => b.time - a.time)[0];
}

/** The place in what storage held, or undefined if that is damaged or something else. */
function readPlace(world: World, stored: unknown): Stored | undefined {
  try {
    const place = 'moves' in (stored as object) ? fromMoves(world, stored as StoredMoves) : (stored as Stored);
    const isText = (pairs: Place['saves']): boolean =>
      pairs.every((pair) => pair.every((part) => typeof part === 'string'));
    const isWhole = wholeSteps(place.steps).length > 0 && place.story.every(isText) && isText(place.saves);
    return isWhole && Number.isInteger(place.seed) ? place : undefined;
  } catch {
    return undefined;
  }
}

/** The moves give back the story only if they still lead where they did. If not, the save alone is true. */
function fromMoves(world: World, stored: StoredMoves): Stored {
  const ignore = (): void => undefined;
  const { place, session } = new Player(world, stored, { onMove: ignore, onMap: ignore });
  const { game, now } = session;
  const steps = stored.save ? [{ ...readSave(stored.save), command: '' }] : place.steps;
  const saved = historyIn(game, steps).history.at(-1);
  const isTrue = `${saved?.turns} ${saved?.values}` === `${now.turns} ${now.values}` && !stored.save === !!now.ending;
  // With no time to go by, the longest play counts as the latest.
  return { ...place, ...(!isTrue && { story: [], steps }), time: saved?.turns ?? 0 };
}
