/**
 * Tells whether a file is a game in Python. The rest of this folder reads what a program writes down: its
 * table of rooms, the places of things in its text, and its slips. `check/program/map` runs it for the draft.
 */
import type { Draft } from '../../world/draft.js';
import { looksLikePython } from './syntax/looks-like.js';
import { tokensWithinLimit } from './syntax/meant.js';

export { looksLikePython };

/** The draft of a program that has not been run, or in which running finds no map. */
export const UNMAPPED: Draft = {
  notation: 'python',
  rooms: [],
  mapIsComplete: false,
  faults: [],
  checklist: [],
  linesNotUnderstood: [],
  describeEdit: () => '',
};

/** No shorter text can have too many tokens. */
const SURELY_SHORT = 300_000;
const WRITTEN_EXIT = /['"‘“](?:go )?(?:north|south|east|west|[nsew])['"’”] *: *['"‘“\w]/gi;
const QUOTED_WAY = /(?<=['"‘“](?:go |move )?)(?:north|south|east|west)(?=['"’”])/gi;
const STORY_WORD =
  /\byou(?:'re| are| see| win| won| lose| die| find| enter| walk| hear)\b|\b(?:north|room|door|game over|adventure|escape|riddle|inventory|enemy|monster|treasure|attack)/gi;
const GAME_WORD =
  /\b(?:wins?|won|lose|victory|congrat\w*|play(?:er|ing)?|game|lives|hp|coins|gold|quest|ending|the end)\b/i;

/** Whether a program, with the `modules` that it imports, is a game. Throws an `InputError` for a huge one. */
export function isPythonGame(text: string, modules: readonly string[] = []): boolean {
  if (text.length > SURELY_SHORT) tokensWithinLimit(text);
  const asks = /\b(?:raw_)?input\s*\(/.test(text);
  const hasTable =
    /[=n]\s*[{[]/.test(text) &&
    (asks || !/: *\d/.test(text) || /room/i.test(text)) &&
    (text.match(WRITTEN_EXIT)?.length ?? 0) >= 2;
  const hasVerbs = ['go', 'get'].every((verb) => new RegExp(`['"]${verb} ?['"]`, 'i').test(text));
  if (hasTable || (asks && (hasVerbs || new Set(text.toLowerCase().match(QUOTED_WAY)).size >= 2))) return true;
  const inPython3 = text.replace(/^([ \t]*print) +(["'].*)/gm, '$1($2)');
  return tellsStory(text, modules, asks) && (modules.length > 0 || looksLikePython(inPython3));
}

/** Tells a game from a student's other programs, such as a calculator. */
function tellsStory(text: string, modules: readonly string[], asks: boolean): boolean {
  const words = [text, ...modules].join('\n').replace(/\\[nt]/g, ' ');
  const storyWords = words.match(STORY_WORD);
  const startsAnother =
    /^(?:from|import) /m.test(text) && /^(?:if __name__|while |(?!print\b)\w[\w.]*\(.*\)\s*$)/m.test(text);
  // A story in another language shows only by its shape: it tests answers against words, and has much to say.
  const isTree = (text.match(/== *["']/g)?.length ?? 0) >= 2 && (text.match(/\b(?:print|input)\(/g)?.length ?? 0) >= 5;
  const hasChoice = /\b(?:if|while|match)\b/.test(words);
  const isPlayful = hasChoice && (GAME_WORD.test(words) || /['"]You (?!entered|typed)[a-z]+ [a-z]/.test(words));
  return (
    ((asks || startsAnother) && new Set(storyWords).size >= 2) ||
    (asks && (isTree || isPlayful) && !/\bfloat\(/.test(text)) ||
    /^[ \t]*pygame\.init\(/m.test(text)
  );
}
