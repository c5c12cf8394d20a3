/**
 * Checks a student's Python by running it. The verdict rests on the run alone. The map that the run
 * shows names the rooms and words the fixes, and is kept only where the run bears it out.
 */
import type { Program } from '../../python/machine/machine.js';
import { playThrough } from '../../python/machine/run.js';
import { itemsOf } from '../../read/draft/goal.js';
import { refuseHugeMap } from '../../read/source.js';
import type { Corrections, Draft } from '../../world/draft.js';
import { byGravity, type Finding } from '../../world/finding.js';
import { capitalised, countOf, listOf, onOneLine } from '../../world/text.js';
import { solveWorld } from '../check-world.js';
import { checkDraft, type DraftReport } from '../draft/index.js';
import { countOfStates, hasSeverity, ranOut, verdictOf } from '../report.js';
import type { Ending } from './endings.js';
import { isWinnable, programFindings } from './findings.js';
import { mapOf } from './map/index.js';
import { refusalOf, runForMap } from './map/run.js';
import { merged } from './merge.js';
import { type ProgramOptions, type ProgramProof, proveProgram } from './prove.js';

const MOST_ASKED_LATE = 200;

const NOTHING_WINS: Finding = {
  code: 'unwinnable',
  severity: 'error',
  message: 'the game cannot be won: no ending tells the player that they have won',
  fix: 'test for the goal, such as having enough items, and then print that the player has won',
  why: 'Reaching a room or collecting everything does not end a game by itself.',
  consequences: [],
};

/** A program, and the draft that it was read as, which has no map yet. */
export type PythonDraft = { readonly program: Program; readonly draft: Draft };

/** The report on a program. Throws an `InputError` if a correction names a room that it does not have. */
export function checkProgram(source: PythonDraft, corrections: Corrections, limits: ProgramOptions): DraftReport {
  const { program } = source;
  const options = { ...limits, winLine: corrections.winLine };
  let proof = proveProgram(program, options);
  const refusal = refusalOf(proof);
  if (refusal) return uncompiled(source, refusal, corrections, options);

  const { draft, named, met } = mapOf(proof);
  refuseHugeMap(draft);
  const map = checkDraft({ ...source.draft, ...draft }, corrections, proof.graph.gaveUp ? briefly() : options);
  if (isWinnable(proof) === false && winsByMap(proof, map)) {
    proof = {
      ...proof,
      isComplete: false,
      graph: { ...proof.graph, gaps: [{ what: 'it takes a line that I did not find' }] },
    };
  }
  const own = programFindings(proof).map(named);
  // A program that plays itself may print a win, but no player has won.
  if (own[0]?.code === 'never-starts') proof = { ...proof, win: undefined };
  options.onProof?.(proof);
  const winnable =
    own[0]?.code === 'never-starts'
      ? false
      : (isWinnable(proof) ?? (proof.isComplete && hasNoWin(proof, map) ? false : null));
  const findings = inOrder(merged({ ...map, met }, own, proof, winnable));
  if (winnable === false && !hasSeverity(findings, 'error')) findings.unshift(NOTHING_WINS);
  const { gaveUp, stops } = proof.graph;
  const { gaveUp: _ofMap, ...rest } = map;
  const [{ start = map.assumed.start ?? '', commands = proof.win?.typed ?? [], shortest = false } = {}] =
    map.walkthroughs;
  const states = String(stops.length - 1);
  return {
    ...rest,
    verdict: verdictOf(findings, proof.isComplete && winnable === true),
    winnable,
    states,
    walkthroughs: proof.win ? [{ start, commands, shortest, ...proof.win }] : [],
    findings,
    ...(gaveUp && { gaveUp }),
    summary: summaryOf(proof, winnable, states, findings) + (winnable ? '' : remarkOn(program)),
    method: 'run',
    endings: proof.endings.map(
      ({ moves: _moves, playsOn: _playsOn, isDoubted: _isDoubted, ...ending }): Ending => ending,
    ),
  };
}

/** The limit for a proof of the map that is not to be timed, as after a search that has used up the time. Nearly all are shorter. */
function briefly(): ProgramOptions {
  let asked = 0;
  return { shouldStop: () => ++asked > MOST_ASKED_LATE };
}

/** What to add to the summary of a program of a kind that cannot be run at all. */
function remarkOn({ text }: Program): string {
  if (/\bpygame\.(?:display|event)\b|^[ \t]*from pygame\.locals /m.test(text))
    return ' It uses pygame, and I can play only by typing lines of text.';
  const isPython2 =
    (/^[^#\r\n]*\braw_input\(/m.test(text) && !/\braw_input *=|def raw_input/.test(text)) ||
    (/^[ \t]*print +["']/m.test(text) && !/\bprint *\(/.test(text));
  return isPython2 ? ' It looks like Python 2, and I run only Python 3, which has print(…) and input(…).' : '';
}

/** A game with items to collect, in which no ending that can be reached could be the win for that. */
function hasNoWin({ endings, graph }: ProgramProof, { draft, winnable }: DraftReport): boolean {
  const isNoWin = endings.every(
    ({ kind, text, isDoubted }) => kind === 'loss' || kind === 'quit' || text === '' || isDoubted,
  );
  return (
    isNoWin &&
    itemsOf(draft).length > 0 &&
    (endings.some(({ isDoubted }) => isDoubted) ? graph.stops.length <= draft.rooms.length : winnable === false)
  );
}

/** Whether the way to win that the map suggests does what the search said that nothing does. It is a second opinion. */
function winsByMap(
  { program, endings }: ProgramProof,
  { walkthroughs: [walkthrough], draft, world }: DraftReport,
): boolean {
  // Where no play has moved, the map rests on guesses and has no walkthrough of its own.
  const guessed = !walkthrough && draft.win?.sure === false ? solveWorld(world, briefly()) : undefined;
  const commands = walkthrough?.commands ?? (guessed?.winnable ? guessed.commands : []);
  const titled = (line: string): string => line.replace(/\b\p{Ll}/gu, (letter) => letter.toUpperCase());
  const styles = [
    (line: string) => line,
    (line: string) => line.toLowerCase(),
    titled,
    (line: string) => line.replace(/ .*/, titled),
  ];
  const wins = endings.filter(({ kind }) => kind === 'win');
  return styles.some((style) =>
    [/^/, /^go /].some((verb) => {
      const turns = playThrough(
        program,
        commands.map((command) => style(command.replace(verb, ''))),
      );
      return wins.some(({ text }) => onOneLine(turns.at(-1)?.output ?? '').includes(text));
    }),
  );
}

/** Python refuses the file, so its other holes are those of the file as it was probably meant. */
function uncompiled(
  source: PythonDraft,
  refusal: NonNullable<ReturnType<typeof refusalOf>>,
  corrections: Corrections,
  options: ProgramOptions,
): DraftReport {
  const { draft, proof, named } = runForMap(source.program, options);
  const map = checkDraft({ ...source.draft, ...draft }, corrections, options);
  const own: Finding = {
    code: 'syntax-error',
    severity: 'error',
    message: `Python cannot start this file: ${refusal.message}`,
    line: refusal.line,
    column: 1,
    label: refusal.exception,
    fix: 'mend this line, or the one before it',
    why: 'Python reads the whole file before it runs any of it.',
    consequences: [],
  };
  // No lines can be typed into a program that does not start.
  const crashes = programFindings(proof)
    .map(named)
    .filter(({ code }) => code.startsWith('crash-on'))
    .map(({ typed: _typed, rolls: _rolls, exception: _exception, ...crash }) => crash);
  const findings = inOrder([
    ...(draft.faults.some(({ code }) => code === 'syntax-error') ? [] : [own]),
    ...map.findings,
    ...crashes,
  ]);
  const first = findings.find(({ code }) => code === 'syntax-error')?.line;
  return {
    ...map,
    verdict: 'has-holes',
    winnable: false,
    walkthroughs: [],
    findings,
    summary: `It cannot be won until the error on line ${first} is fixed.${remarkOn(source.program)}`,
    method: 'read',
  };
}

function inOrder(findings: Finding[]): Finding[] {
  return findings.sort((a, b) => byGravity(a, b) || (a.line ?? 0) - (b.line ?? 0));
}

function summaryOf(
  { graph, isComplete, win, endings, program, traps, canLoseWin }: ProgramProof,
  winnable: boolean | null,
  states: string,
  findings: readonly Finding[],
): string {
  const gaps = graph.gaps
    .slice(0, 3)
    .map(
      ({ what, at }) => `${what}${at ? ` (line ${at.line}${at.file === program.file ? '' : ` of ${at.file}`})` : ''}`,
    );
  const tried = graph.gaveUp
    ? ranOut(graph.gaveUp, states)
    : isComplete
      ? `I ran it with every line that it can tell apart (${countOfStates(states)}).`
      : `I could not try every way to play it: ${listOf(gaps)}.`;
  if (win) {
    const isSafe = isComplete && !canLoseWin && !hasSeverity(findings, 'error');
    return `${tried} It can be won${win.rolls ? ' with luck' : ''} in ${countOf(win.typed.length, 'line')}${isSafe ? ', and a player can never get stuck' : traps.length > 0 ? ', but a player can get stuck' : ''}.`;
  }
  if (winnable === false) return `${tried} No play wins.`;
  const unclear = endings
    .flatMap(({ kind, line }) => (kind === 'unclear' && line !== undefined ? [line] : []))
    .slice(0, 6)
    .sort((a, b) => a - b)
    .map(String);
  if (unclear.length > 0)
    return `${tried} Is the ending on line ${listOf(unclear, 'or')} a win? Tell me which is with --win-line.`;
  const missed = endings.find(({ kind, reachable }) => kind === 'win' && reachable === false);
  if (missed)
    return `${tried} No play gets to the win on line ${missed.line}, but I cannot tell what another ending means.`;
  return `${tried} ${capitalised(isComplete ? 'I found no ending that says that the player has won.' : 'whether it can be won is not known.')}`;
}
