/**
 * The search for large games. It handles whole sets of states at once, as decision diagrams, so its
 * time depends on how tangled a game is and not on how many states it has. A good order for reading:
 *
 * 1. `forest`, `sets`: how a set of states is stored.
 * 2. `fork`, `commands`, `relation`, `image`: how a command is learnt from the engine and applied to a set.
 * 3. `walks`, `chart`, `saturate`, `flood`, `proof`: how the sets grow until they are complete.
 * 4. `first-order`, `sift`: how they are kept small.
 * 5. `answers`, `plays`, `trace`, `route`: how answers are read from them.
 */
import type { Game } from '../../engine/game.js';
import { ROOM_SLOT } from '../../engine/store.js';
import type { Exploration, Search, SearchRequest } from '../search.js';
import { Answers } from './answers.js';
import { Budget, ifAffordable, shortageOf } from './budget.js';
import { Codes } from './codes.js';
import { Commands } from './commands.js';
import { firstOrder } from './first-order.js';
import { type Plan, Proof, type Setting, StartAgain, type Tuning } from './proof.js';
import { Walks } from './walks.js';

const TUNING: Tuning = {
  mostPaths: 1000,
  firstSift: 3000,
  lastSift: 1_000_000,
  firstBreak: 100_000,
  firstCollection: 1_000_000,
  mostCells: 32_000_000,
};

/** The work allowed for each part of summing up, once the search has given up: a tenth of a second or so. */
const SUMMING_UP = 500_000;

/** Explores every play of a game with decision diagrams. */
export const searchDiagrams: Search = (game, request) => searchWithTuning(game, request, {});

/** The same search, with some of its sizes changed. */
export function searchWithTuning(game: Game, request: SearchRequest, changes: Partial<Tuning>): Exploration {
  const answers = new Answers(game, request.origins);
  const setting = settingFor(game, request, { ...TUNING, ...changes });
  let proof: Proof | undefined;
  try {
    let plan: Plan | undefined = firstPlan(setting);
    do {
      proof = new Proof(setting, plan);
      plan = attempt(proof);
    } while (plan);
    answers.states = proof.statesCounted;
    answers.noteSightings(proof);
    request.onProgress?.({ phase: 'tracing', states: answers.states });
    answers.noteWins(proof);
    answers.notePointsOfNoReturn(proof);
  } catch (error) {
    answers.gaveUp = shortageOf(error);
    if (!answers.gaveUp) throw error;
    if (proof) sumUp(answers, proof);
  }
  return answers;
}

function settingFor(game: Game, request: SearchRequest, tuning: Tuning): Setting {
  const budget = new Budget(request.shouldStop);
  const codes = new Codes(game.slots, request.origins);
  const commands = new Commands(game, codes, budget, tuning.mostPaths);
  const walks = new Walks(game.world.everyTurn, commands);
  return { request, budget, tuning, knowledge: { game, codes, commands, walks } };
}

function firstPlan({ request, knowledge, tuning }: Setting): Plan {
  const startRooms = request.origins.map((origin) => origin[ROOM_SLOT] as number);
  return { order: firstOrder(knowledge, startRooms), siftAt: tuning.firstSift };
}

/** Runs both floods. Returns a plan for another attempt if this one asks for it. */
function attempt(proof: Proof): Plan | undefined {
  try {
    proof.explore();
    proof.prove();
    return undefined;
  } catch (error) {
    if (error instanceof StartAgain) return error.plan;
    throw error;
  }
}

/** Reads what it quickly can from a proof that was cut short. */
function sumUp(answers: Answers, proof: Proof): void {
  const parts: (() => unknown)[] = [
    () => proof.census(),
    () => answers.origins.some(({ winnable }) => winnable) || answers.noteAnyWin(proof),
    () => answers.noteSightings(proof),
  ];
  for (const part of parts) {
    proof.forest.budget.allowOnly(SUMMING_UP);
    ifAffordable(part);
  }
  answers.states = proof.statesCounted;
}
