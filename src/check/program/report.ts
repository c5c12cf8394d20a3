/**
 * Checks a student's Python by running it. The verdict rests on the run alone. What was read from the
 * shape of the code names the rooms and words the fixes, and is kept only where the run bears it out.
 */
import type { Program } from '../../python/machine/machine.js';
import { playThrough } from '../../python/machine/run.js';
import { itemsOf } from '../../read/draft/goal.js';
import { byGravity, type Finding, type FindingCode, flatFindings } from '../../world/finding.js';
import { capitalised, countOf, listOf, onOneLine } from '../../world/text.js';
import type { DraftReport } from '../draft/index.js';
import { countOfStates, hasSeverity, ranOut, verdictOf } from '../report.js';
import type { Ending } from './endings.js';
import { isWinnable, programFindings } from './findings.js';
import { type ProgramOptions, type ProgramProof, proveProgram } from './prove.js';

/** What the shape of the code can say about winning. */
const ABOUT_WINNING: readonly FindingCode[] = ['unwinnable', 'count-mismatch', 'no-win-condition'];
const ABOUT_BEING_STUCK: readonly FindingCode[] = ['soft-lock', 'no-way-out'];
/** The crashes that it has a name for, each with the lines that fit the name. */
const ABOUT_CRASHING_ON: Partial<Record<FindingCode, RegExp>> = {
  'crash-on-empty-input': /^\s*\S*\s*$/,
  'crash-on-get': /^(?!go\b)/i,
};
const ABOUT_PLAYING: readonly FindingCode[] = [
  'no-prompt',
  'input-outside-loop',
  'room-never-updated',
  'no-outer-loop',
  'loop-never-ends',
];

const NOTHING_WINS: Finding = {
  code: 'unwinnable',
  severity: 'error',
  message: 'the game cannot be won: no ending tells the player that they have won',
  fix: 'test for the goal, such as having enough items, and then print that the player has won',
  why: 'Reaching a room or collecting everything does not end a game by itself.',
  consequences: [],
};

/** The report on a program, given the report on its shape. */
export function checkProgram(program: Program, shape: DraftReport, options: ProgramOptions): DraftReport {
  let proof = proveProgram(program, options);
  const [{ end } = {}] = proof.graph.stops[0]?.moves ?? [];
  if (end?.end === 'syntax-error' && end.at?.file === program.file)
    return uncompiled(shape, end.exception, end.message, end.at.line, remarkOn(program));

  if (isWinnable(proof) === false && winsByShape(proof, shape)) {
    proof = {
      ...proof,
      isComplete: false,
      graph: { ...proof.graph, gaps: [{ what: 'it takes a line that I did not find' }] },
    };
  }
  const own = programFindings(proof);
  // A program that plays itself may print a win, but no player has won.
  if (own[0]?.code === 'never-starts') proof = { ...proof, win: undefined };
  options.onProof?.(proof);
  const winnable =
    own[0]?.code === 'never-starts'
      ? false
      : (isWinnable(proof) ?? (proof.isComplete && hasNoWin(proof, shape) ? false : null));
  const findings = merged(shape, own, proof, winnable).sort((a, b) => byGravity(a, b) || (a.line ?? 0) - (b.line ?? 0));
  if (winnable === false && !hasSeverity(findings, 'error')) findings.unshift(NOTHING_WINS);
  const { gaveUp, stops } = proof.graph;
  const { gaveUp: _ofShape, ...rest } = shape;
  const [{ start = shape.assumed.start ?? '', commands = proof.win?.typed ?? [], shortest = false } = {}] =
    shape.walkthroughs;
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

/** What to add to the summary of a program of a kind that cannot be run at all. */
function remarkOn({ text }: Program): string {
  if (/\bpygame\.(?:display|event)\b|^\s*from pygame\.locals /m.test(text))
    return ' It uses pygame, and I can play only by typing lines of text.';
  const isPython2 =
    (/^[^#\n]*\braw_input\(/m.test(text) && !/\braw_input *=|def raw_input/.test(text)) ||
    (/^\s*print +["']/m.test(text) && !/\bprint *\(/.test(text));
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

/** Whether the way to win that the shape suggests does what the search said that nothing does. It is a second opinion. */
function winsByShape({ program, endings }: ProgramProof, { walkthroughs: [walkthrough] }: DraftReport): boolean {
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
        walkthrough?.commands.map((command) => style(command.replace(verb, ''))) ?? [],
      );
      return wins.some(({ text }) => onOneLine(turns.at(-1)?.output ?? '').includes(text));
    }),
  );
}

/** Python refuses the file, so its other holes are those of the file as it was probably meant. */
function uncompiled(shape: DraftReport, exception: string, message: string, line: number, remark: string): DraftReport {
  const why = 'Python reads the whole file before it runs any of it.';
  const own: Finding = {
    code: 'syntax-error',
    severity: 'error',
    message: `Python cannot start this file: ${message}`,
    line,
    column: 1,
    label: exception,
    fix: 'mend this line, or the one before it',
    why,
    consequences: [],
  };
  const findings = shape.findings.some(({ code }) => code === 'syntax-error')
    ? shape.findings
    : [own, ...shape.findings];
  const first = findings.find(({ code }) => code === 'syntax-error')?.line;
  return {
    ...shape,
    verdict: 'has-holes',
    winnable: false,
    walkthroughs: [],
    findings,
    summary: `It cannot be won until the error on line ${first} is fixed.${remark}`,
    method: 'read',
  };
}

function merged(shape: DraftReport, own: readonly Finding[], proof: ProgramProof, winnable: boolean | null): Finding[] {
  const left = new Set(own);
  const take = (isIt: (finding: Finding) => boolean): Finding | undefined => {
    const found = [...left].find(isIt);
    if (found) left.delete(found);
    return found;
  };
  // In a tree of choices, a branch on which every answer loses is meant. On a map, such a room is a trap.
  const isStuck =
    own.some(({ code, severity }) => code === 'soft-lock' && severity === 'error') ||
    (proof.canLoseWin === true && proof.traps.length === 0);
  const moves = proof.graph.stops.flatMap((stop) => stop.moves ?? []);
  const opening = moves[0]?.output;
  const hasNoEnding = proof.isComplete && proof.endings.every(({ kind }) => kind === 'quit');

  /** The finding as far as the run bears it out, or else its consequences. */
  const checked = (finding: Finding): Finding[] => {
    const { code, line } = finding;
    const consequences = finding.consequences.flatMap(checked);
    const isAboutWinning = ABOUT_WINNING.includes(code);
    const isRefuted =
      code === 'syntax-error' ||
      (isAboutWinning && winnable === true) ||
      (code === 'unwinnable' && winnable === null && proof.isComplete) ||
      (code === 'unreachable-room' &&
        moves.some(({ output }) => output.includes(finding.room ?? '\0') && output !== opening)) ||
      (code === 'room-never-updated' && winnable === true) ||
      (code === 'no-win-condition' && proof.endings.some(({ kind }) => kind === 'win')) ||
      (code === 'no-lose-condition' && proof.endings.some(({ kind }) => kind === 'loss')) ||
      (ABOUT_BEING_STUCK.includes(code) && proof.isComplete && winnable === true && !proof.canLoseWin) ||
      (ABOUT_PLAYING.includes(code) &&
        own.some((each) => each.code === 'never-starts' || each.code === 'loop-never-ends'));
    if (isRefuted) return consequences;
    if (ABOUT_CRASHING_ON[code]) {
      const crash = take(
        (each) =>
          each.code === 'crash' &&
          each.line === line &&
          !each.file &&
          ABOUT_CRASHING_ON[code]?.test(each.typed?.at(-1) ?? 'go on') === true,
      );
      if (crash)
        return [
          {
            ...finding,
            exception: crash.exception as string,
            ...scriptIn(crash),
            severity: crash.severity,
            consequences,
          },
        ];
      if (proof.isComplete) return consequences;
    }
    const isMisspelt = (each: Finding): boolean =>
      each.exception === 'KeyError' &&
      each.typed
        ?.at(-1)
        ?.toLowerCase()
        .endsWith(finding.exit?.direction ?? '\n') === true;
    const crash = code === 'undefined-room' ? take(isMisspelt) : undefined;
    const isShown =
      crash !== undefined ||
      (ABOUT_BEING_STUCK.includes(code) && isStuck) ||
      (!isAboutWinning &&
        finding.severity === 'error' &&
        ['duplicate-key', 'undefined-room', 'bad-direction-key'].includes(code) &&
        winnable !== true);
    const isBorneOut =
      isShown || (winnable === false && shape.winnable === false) || (code === 'no-win-condition' && hasNoEnding);
    const severity = finding.severity === 'error' && !isBorneOut ? 'warning' : finding.severity;
    const trap =
      code === 'soft-lock' && proof.traps.length > 0
        ? flatFindings(own).find(
            (each) =>
              each.code === code &&
              each.typed
                ?.at(-1)
                ?.toLowerCase()
                .endsWith(finding.replay?.at(-1)?.split(' ').at(-1)?.toLowerCase() ?? '\n'),
          )
        : undefined;
    if (trap && severity === 'error') take((each) => each.code === code);
    return [
      {
        ...finding,
        severity,
        ...(trap && scriptIn(trap)),
        consequences: [...(crash ? [{ ...crash, severity: 'error' as const }] : []), ...consequences],
      },
    ];
  };
  const kept = shape.findings.flatMap(checked);

  // What the shape or a crash says of why the game cannot be won is more use than that it cannot.
  const unwon = take(({ code }) => code === 'unwinnable');
  const isTold = flatFindings(kept).some(({ code, severity }) => ABOUT_WINNING.includes(code) && severity === 'error');
  const crash = unwon && !isTold ? take(({ code, severity }) => code === 'crash' && severity === 'error') : undefined;
  const last = crash && unwon ? [{ ...crash, consequences: [unwon] }] : unwon && !isTold ? [unwon] : [];
  return [...kept, ...left, ...last];
}

function scriptIn({ typed, rolls }: Finding): Pick<Finding, 'typed' | 'rolls'> {
  return { ...(typed && { typed }), ...(rolls && { rolls }) };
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
    .flatMap(({ kind, line }) => (kind === 'unclear' && line !== undefined ? [String(line)] : []))
    .slice(0, 6);
  if (unclear.length > 0)
    return `${tried} Is the ending on line ${listOf(unclear, 'or')} a win? Tell me which is with --win-line.`;
  return `${tried} ${capitalised(isComplete ? 'I found no ending that says that the player has won.' : 'whether it can be won is not known.')}`;
}
