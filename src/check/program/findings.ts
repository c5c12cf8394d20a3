/** Turns what running a program has shown into findings, in the student's own words. Each has the lines to type to see it. */

import type { Location } from '../../python/machine/errors.js';
import { playThrough } from '../../python/machine/run.js';
import { everyNode, type TreeNode } from '../../python/syntax/tree.js';
import type { Finding, FindingCode, Severity } from '../../world/finding.js';
import { groupBy } from '../../world/lists.js';
import { splitLines } from '../../world/source.js';
import { countOf } from '../../world/text.js';
import { quote } from '../words.js';
import { accountOfCrash } from './crashes.js';
import type { FoundEnding } from './endings.js';
import { type Move, playTo, type Stop } from './graph.js';
import { ODDNESS } from './lines.js';
import { kindByWords } from './phrases.js';
import { naturalPlayTo, type ProgramProof, type Script, scriptOf } from './prove.js';

/** Of one kind of hole. A program with more has one cause for most of them. */
const MOST_TOLD = 8;

type Account = Pick<Finding, 'message' | 'fix' | 'why'> & Partial<Finding>;

/** Whether a game can be won, or null if that is not known. */
export function isWinnable({ win, isComplete, endings, graph, hasNoWin }: ProgramProof): boolean | null {
  if (win) return true;
  if (isComplete && hasNoWin) return false;
  const mayBeWin = ({ kind, moves, text }: FoundEnding): boolean =>
    moves.length > 0 &&
    (kind === 'win' ||
      (kind === 'unclear' && kindByWords([text])?.isPlain === true) ||
      (kind === 'unclear' && moves.some((move) => isPlain(move) && move.output.trim() !== '')));
  const hasWin =
    endings.some(({ kind }) => kind === 'win') || graph.stops[0]?.moves?.every(({ end }) => end?.end === 'crashed');
  return isComplete && hasWin && !endings.some(mayBeWin) ? false : null;
}

function isPlain({ line }: Move): boolean {
  return (line?.oddness ?? ODDNESS.plain) <= ODDNESS.recased;
}

/** The holes of a program that CPython would compile. */
export function programFindings(proof: ProgramProof): Finding[] {
  const start = neverStarts(proof);
  if (start.length > 0) return start;
  const holes = [
    ...failures(proof),
    ...unwinnable(proof),
    ...softLocks(proof),
    ...playsOn(proof),
    ...silentEndings(proof),
    ...ignoredOffers(proof),
  ];
  return holes.some(({ severity }) => severity === 'error') ? holes : [...holes, ...neverShown(proof)];
}

function finding(
  { text }: ProgramProof,
  code: FindingCode,
  severity: Severity,
  at: Location | undefined,
  { message, ...rest }: Account,
): Finding {
  const file = text.files.find((each) => each.file === at?.file);
  const line = at && splitLines(file?.text ?? '')[at.line - 1];
  const place = at && { line: at.line, column: 1 + (line?.search(/\S|$/) ?? 0), length: line?.trim().length || 1 };
  return {
    code,
    severity,
    message,
    ...(at && file !== text.files[0] && { file: at.file }),
    ...place,
    ...rest,
    consequences: rest.consequences ?? [],
  };
}

function placeOf({ text }: ProgramProof, { file, line }: FoundEnding): Location | undefined {
  return line === undefined ? undefined : { file: file ?? (text.files[0]?.file as string), line };
}

/** Where the program asked for the line of a move. */
function promptOf({ from: { state } }: Move): Location | undefined {
  return state?.site.code.file === undefined ? undefined : { file: state.site.code.file, line: state.site.line };
}

function lastTyped({ typed }: Script): string {
  const line = typed.at(-1) ?? '';
  return line.trim() === '' ? `typing ${line === '' ? 'nothing' : 'only a space'}` : `typing ${quote(line)}`;
}

function neverStarts(proof: ProgramProof): Finding[] {
  const { graph, text, isComplete } = proof;
  if (!isComplete || !graph.stops[0]?.moves?.every(({ end }) => end?.end === 'finished')) return [];
  const nodes = text.files[0]?.nodes ?? [];
  const asks = (body: Parameters<typeof everyNode>[0]): boolean =>
    everyNode(body).some((node) => node.kind === 'name' && node.name === 'input');
  const unused = nodes.flatMap((node) =>
    node.kind === 'def' && nodes.every((each) => !('name' in each) || each === node || each.name !== node.name)
      ? [node]
      : [],
  );
  const main = unused.find(({ name }) => name === 'main') ?? unused.findLast(({ body }) => asks(body));
  const isMisnamed = (node: TreeNode): boolean =>
    node.kind === 'compare' &&
    node.operands.some((each) => each.kind === 'name' && each.name === '__name__') &&
    node.operands.some((each) => each.kind === 'constant' && each.value !== '__main__');
  const misnamed = nodes.find(isMisnamed);
  const line = (main ?? misnamed ?? nodes.find((node) => node.kind === 'name' && node.name === 'input'))?.line;
  return [
    finding(proof, 'never-starts', 'error', line === undefined ? undefined : { file: proof.program.file, line }, {
      message: `the program ends without asking the player anything${main ? `: nothing calls ${main.name}()` : ''}`,
      typed: [],
      fix: main
        ? `add ${main.name}() as the last line, with no indentation`
        : misnamed
          ? 'compare __name__ with "__main__", which has two underscores at each end'
          : 'see that the code with input() in it is reached',
      why: 'def only describes a function. Nothing in it happens until it is called.',
    }),
  ];
}

/** Crashes, and loops that never ask again. One is an error if a player who types only what the game offers can meet it. */
function failures(proof: ProgramProof): Finding[] {
  const { graph, text } = proof;
  const moves = graph.stops.flatMap((stop) => stop.moves ?? []);
  const working = new Set(
    moves.flatMap(({ line, end }) => (line && (!end || end.end === 'finished') ? [line.text.toLowerCase()] : [])),
  );
  const winning = new Set(proof.endings.flatMap(({ kind, moves: own }) => (kind === 'win' ? own : [])));
  const failed = moves.filter(
    ({ end }) => end?.end === 'crashed' || end?.end === 'endless' || end?.end === 'syntax-error',
  );
  const known = [
    ...new Set([
      ...text.files.flatMap(({ nodes }) =>
        nodes.flatMap((node) => (node.kind === 'name' || node.kind === 'def' ? [node.name] : [])),
      ),
    ]),
  ];
  const isOffered = (play: readonly Move[]): boolean => {
    const { line, from } = play.at(-1) as Move;
    const shown = [play[0], from.via, play.at(-2)].map((move) => move?.output.toLowerCase()).join();
    const isShown = (word: string): boolean => shown.includes(word) || /^(go|north|south|east|west)$/.test(word);
    const typed = line?.text.toLowerCase() ?? '';
    const isOnlyWay = (move: Move): boolean => move.from.moves?.length === 1 && !move.from.canStay;
    if (!play.every((move) => isPlain(move) || move !== play.at(-1) || isOnlyWay(move))) return false;
    if (!line || isOnlyWay(play.at(-1) as Move) || winning.has(play.at(-1) as Move)) return true;
    // A word of a list of commands, or of the question itself, is offered. One from a room's description may not be.
    const lists = play[0]?.output.match(/^.*\b(?:commands?|options?|type)\b.*$/gim) ?? [];
    const question = [...lists, from.via?.output.trimEnd().split('\n').at(-1)].join().toLowerCase();
    const isPartOfCommand = [...working].some((each) => each.startsWith(`${typed} `));
    return (
      !isPartOfCommand &&
      // "go item" gets past a test for a key of the room, but no game offers it.
      !/^(?:go|move) items?$/.test(typed) &&
      (isWinnable(proof) === false
        ? typed.split(' ').every(isShown) || text.spellingsOf(typed).length > 0
        : typed.split(' ').every(isShown) &&
          (working.has(typed) || (!/ |item/.test(typed) && question.includes(typed))))
    );
  };
  const groups = groupBy(
    failed,
    ({ end }) => end && 'at' in end && `${end.at?.file} ${end.at?.line} ${'exception' in end && end.exception}`,
  );
  return groups.slice(0, 3 * MOST_TOLD).flatMap((group) => {
    const plays = [...new Set([...group.filter(isPlain).slice(0, 30), group[0]])].map((move) =>
      naturalPlayTo(graph, move),
    );
    const play = plays.find(isOffered) ?? plays.reduce((best, each) => (each.length < best.length ? each : best));
    const [script, { end }] = [scriptOf(proof, play), play.at(-1) as Move];
    if (!script || !end || !('at' in end) || play.some(({ isInexact }) => isInexact)) return [];
    const severity = isOffered(play) ? 'error' : 'warning';
    const when = script.typed.length === 0 ? 'as it starts' : `on ${lastTyped(script)}`;
    if (!('exception' in end)) {
      const why = 'A loop ends only when something inside it changes what it tests.';
      return finding(proof, 'loop-never-ends', severity, end.at, {
        message: `${when}, the game goes round this loop for ever without asking again`,
        ...script,
        fix: 'ask with input() inside the loop, or leave it with "break"',
        why,
      });
    }
    // The words of an exception can hold what was typed, so they are taken from the play that is shown.
    const { message } = playThrough(proof.program, script.typed, script.rolls).at(-1) as { message: string };
    const [what, fix, why] = accountOfCrash(end.exception, message, end.exception === 'KeyError' ? text.texts : known);
    const code = end.end === 'syntax-error' ? 'syntax-error' : 'crash';
    return finding(proof, code, severity, end.at, {
      message: `the game crashes ${when}: ${what}`,
      label: `${end.exception}: ${message}`,
      exception: end.exception,
      ...script,
      fix,
      why,
    });
  });
}

function unwinnable(proof: ProgramProof): Finding[] {
  const win = proof.endings.find(({ kind, reachable }) => kind === 'win' || reachable === false);
  const at = win && placeOf(proof, win);
  if (!at || isWinnable(proof) !== false) return [];
  const [guard] = proof.text.testsAround(at);
  const label = guard && `it takes ${quote(guard.text)} to be ${guard.holds}`;
  return [
    finding(proof, 'unwinnable', 'error', guard ? { ...at, line: guard.test.line } : at, {
      message: `the game cannot be won: no play ever gets to ${quote(win.text)}, on line ${at.line}`,
      ...(label && { label }),
      ...(guard && { reasons: nearestPlay(proof, guard.text) }),
      fix: guard
        ? 'print the values in this test as you play, and change the test or what leads up to it'
        : 'see that the code that tells of the win is called',
      why: 'I tried every line that the program can tell apart, at every prompt that it can come to.',
    }),
  ].map(({ reasons, ...rest }) => ({ ...rest, ...(reasons?.length && { reasons }) }));
}

/** How near any play came, for each count in a test such as `len(bag) == 6` or `coins >= 3`. */
function nearestPlay({ graph }: ProgramProof, test: string): string[] {
  return [...test.matchAll(/(?<![.\w])(len\()?([\w.]+)\)? *(==|>=|>|<|!=) *(\d+|(['"])\d+\5)/g)].flatMap(
    ([, isLength, name = '', is, wanted = '', inQuotes]) => {
      if (inQuotes && isLength)
        return [`${wanted} is text, and the count of ${name} is a number, so the two are never equal`];
      const sizes = graph.stops.flatMap(({ state }) => (state && graph.measure(state, name)) ?? []);
      const [needed, most] = [Number(wanted) + Number(is === '>'), sizes.reduce((a, b) => Math.max(a, b), -Infinity)];
      if (sizes.length === 0 || !(most < needed)) return [];
      return isLength
        ? [`this needs ${countOf(needed, 'item')} in ${name}, and no play holds more than ${most} at a prompt`]
        : [`this needs ${name} to be ${needed}, and no play has it above ${most} at a prompt`];
    },
  );
}

function softLocks(proof: ProgramProof): Finding[] {
  const last = (play: readonly Move[]): Move => play.at(-1) as Move;
  const groups = groupBy(proof.traps, (play) =>
    isPlain(last(play)) ? last(play).line?.text.toLowerCase() : last(play).line?.oddness,
  );
  const [first, ...others] = groups
    .slice(0, MOST_TOLD)
    .flatMap(([play]) => {
      const script = scriptOf(proof, play);
      if (!script) return [];
      const isLuck = last(play).rolls.length > 0;
      return finding(
        proof,
        'soft-lock',
        isLuck ? 'warning' : 'error',
        promptOf(play.findLast(({ line }) => line) ?? last(play)),
        {
          message: `${isLuck ? 'with bad luck, ' : ''}${lastTyped(script)} can leave the game going on with no way to win`,
          ...script,
          fix: 'play these lines and look at what the last one changed: give a way to undo it, refuse it, or end the game there',
          why: 'Nothing tells a player who is stuck.',
        },
      );
    })
    .sort((a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning'));
  return first ? [{ ...first, consequences: others }] : [];
}

function playsOn(proof: ProgramProof): Finding[] {
  return proof.endings.flatMap((ending) => {
    const script =
      ending.playsOn && scriptOf(proof, naturalPlayTo(proof.graph, ending.moves.find(({ to }) => to) as Move));
    const account = {
      message: `the game says ${quote(ending.text)}, and then plays on`,
      fix: 'leave the main loop after this message, with "break" or "return"',
      why: 'Printing that a game is over does not stop it.',
    };
    return script
      ? [finding(proof, 'loop-never-ends', 'warning', placeOf(proof, ending), { ...account, ...script })]
      : [];
  });
}

function silentEndings(proof: ProgramProof): Finding[] {
  const moves = proof.endings
    .flatMap(({ kind, moves: own }) => (kind === 'unclear' ? own : []))
    .filter(({ from, end, output }) => from.state && end && output.trim() === '');
  const [first, ...others] = groupBy(moves, ({ from }) => from.state?.site)
    .slice(0, MOST_TOLD)
    .flatMap(([move]) => {
      const script = scriptOf(proof, naturalPlayTo(proof.graph, move));
      const advice = {
        fix: 'add an "else" that says that the answer was not understood, and ask again in a loop',
        why: 'When no "if" or "elif" fits, Python goes on past them, here to the end of the program.',
      };
      return script
        ? [
            finding(proof, 'ends-silently', 'warning', promptOf(playTo(move).findLast(({ line }) => line) ?? move), {
              message: `${lastTyped(script)} here ends the game with no message`,
              ...script,
              ...advice,
            }),
          ]
        : [];
    });
  return first ? [{ ...first, consequences: others }] : [];
}

const OFFER = /(?:\b(?:type|enter|press|or) |[,:] |['"[])(quit|exit|help|inventory)(?=['"\],.?:]| to | or |\s*$)/gi;

/** An offered word that, however it is typed, gets just what a made-up word gets, and that the program never looks for. */
function ignoredOffers(proof: ProgramProof): Finding[] {
  const { graph, text, program } = proof;
  // The first pass of a loop differs from the rest, in that the command has no value yet.
  const asksAgain = ({ canStay, moves, state }: Stop): boolean =>
    canStay === true || moves?.some(({ to }) => to?.canStay && to.state?.site === state?.site) === true;
  const offers = graph.stops
    .slice(0, 20)
    .flatMap((stop) =>
      (asksAgain(stop) ? (stop.via?.said ?? []) : []).flatMap((said) =>
        [...said.text.matchAll(OFFER)].map(([, word = '']) => ({ word, said, stop })),
      ),
    );
  return groupBy(offers, ({ word }) => word.toLowerCase()).flatMap(([{ word, said, stop }]) => {
    const before = scriptOf(proof, playTo(stop.via));
    const isCommandList = /\b(type|enter|commands?|go|move)\b/i.test(said.text);
    const answer = (line: string): string => {
      const turn = playThrough(program, [...(before?.typed ?? []), line], before?.rolls).at(-1);
      return `${turn?.end} ${turn?.output.toLowerCase().replaceAll(word.toLowerCase(), '').replaceAll('xyzzy', '')}`;
    };
    const isSought = text.texts.some(
      (each) => each.toLowerCase().split(' ').length <= 2 && each.toLowerCase().split(' ').includes(word.toLowerCase()),
    );
    const isAnswered = graph.stops.some(({ moves }) =>
      moves?.some(({ line }) => line?.text.toLowerCase().includes(word.toLowerCase())),
    );
    if (!before || !isCommandList || (isSought && isAnswered) || answer(word) !== answer('xyzzy')) return [];
    return finding(proof, 'offer-ignored', 'warning', said, {
      message: `the game offers ${quote(word)}, but typing it gets the same answer as nonsense`,
      ...before,
      typed: [...before.typed, word],
      fix: `add a test for ${quote(word)} before the tests that refuse a command, or stop offering it`,
      why: 'A player trusts what the instructions say.',
    });
  });
}

/** What an `except` prints may be for Ctrl+C or the end of input, which no line of text brings about. */
function neverShown(proof: ProgramProof): Finding[] {
  const { graph, text, isComplete } = proof;
  const loaded = new Set([...graph.loaded.values()].map(({ file, line }) => `${file} ${line}`));
  const [{ file, nodes } = { file: '', nodes: [] }] = text.files;
  const handling = new Set(
    nodes.flatMap((node) => (node.kind === 'try' ? everyNode(node.handlers.flatMap(({ body }) => body)) : [])),
  );
  const prints = nodes.filter(
    (node) =>
      node.kind === 'call' && node.callee.kind === 'name' && node.callee.name === 'print' && !handling.has(node),
  );
  const unprinted = prints.flatMap((call) => {
    const [words] = everyNode([call]).flatMap((node) =>
      node.kind === 'constant' && typeof node.value === 'string' && /\p{L}+ \p{L}+/u.test(node.value)
        ? [{ line: node.line, text: node.value }]
        : [],
    );
    return words && !loaded.has(`${file} ${words.line}`) ? [words] : [];
  });
  // A win may be told by a function of the student's own.
  const unreached = proof.endings.flatMap(({ reachable, file: other, line, text: words }) =>
    reachable === false &&
    !other &&
    line &&
    !loaded.has(`${file} ${line}`) &&
    unprinted.every((each) => each.line !== line)
      ? { line, text: words }
      : [],
  );
  const [first, ...others] = (isComplete ? [...unprinted, ...unreached] : [])
    .sort((a, b) => a.line - b.line)
    .map((words) => {
      const advice = {
        fix: 'look at the tests that lead here, or remove the line if it is not needed',
        why: 'An earlier test may always answer first.',
      };
      return finding(
        proof,
        'never-shown',
        'note',
        { file, line: words.line },
        { message: `no play ever prints ${quote(words.text.trim())}`, ...advice },
      );
    });
  return first ? [{ ...first, consequences: others }] : [];
}
