/**
 * Finds where a game ends, and tells wins from losses and quits. An ending is a turn after which the
 * program stops, offers another game, or only waits to be let go. It is judged by what it depends on,
 * and then by its words. One that neither makes clear is `unclear`, and no verdict rests on it.
 */
import { everyNode } from '../../python/syntax/tree.js';
import { groupBy } from '../../world/lists.js';
import { onOneLine } from '../../world/text.js';
import type { Ending } from '../endings.js';
import type { Graph, Move, Stop } from './graph.js';
import { playTo } from './graph.js';
import { ODDNESS } from './lines.js';
import { isPrinted, kindByCode, kindByWords } from './phrases.js';
import type { Literal, ProgramText } from './text.js';

export type { Ending };

/** An ending, with the turns that come to it. The first is the nearest. */
export interface FoundEnding extends Ending {
  readonly moves: readonly Move[];
  /** It says that the game is over, and play goes on. */
  readonly playsOn?: boolean;
  /** It sounds like a win, but asks for none of the items that the instructions say a win takes. */
  readonly isDoubted?: boolean;
}

/** "You won the fight" and "Congratulations, you found a key" end nothing. */
const MINOR =
  /\b(?:fight|battle|round|duel|bet|level|prize|coins?|gold|points?|found|find|picked|obtained|acquired)\b/i;
const GOAL = /\b(?:collect|gather|find)\b.*\bitems\b.*\bwin\b/i;
const COUNTING = /\blen\(|\bin\b|\ball\(|\bset\(|[<>]|== *\d/;
const RUNNING_OUT = /moves|turn|steps|time|tries|attempts|guess|wrong|strikes|hp\b|health|li[fv]e|hunger|oxygen|fuel/i;
const HOLDING_ALL = /\blen\(.*\) *[=>]=? *(?:[4-9]|\d\d|[a-z])|\ball\(|\bset\(|subset|superset| in .* and .* in /i;
const AGAIN = /\b(?:again|restart|replay|retry|start over|(?:another|one more) (?:game|round|go|try|time)|new game)\b/i;
const REFUSAL = /invalid|error|sorry|already|n't|\b(?:no|not|cannot|try)\b/i;
const HELP = /^(?:help|\?|instructions?|rules|hint|goal)$/i;
const FAREWELL = /bye|thank|exit|quit|see you|next time|come back/i;
/** An ending that takes this many things is something to work for. */
const LEAST_HAUL = 3;
const LEAVING = /^(?:q|x|e|n|no|quit|exit|end|stop|bye|leave|give up|(?:quit|exit|end) game|go (?:exit|quit))$/i;

function isLeaving({ line }: Move): boolean {
  return line !== undefined && line.text.length > 2 && LEAVING.test(line.text.trim());
}

function isOutright({ text }: Ending): boolean {
  return /\byou(?:'ve| have)? (?:win|won)\b/i.test(text) && !isMinor({ text });
}

function isMinor({ text }: { text: string }): boolean {
  return MINOR.test(text) && !/\b(?:all|win|game)\b/i.test(text);
}

/** Whether a message after which play goes on may only cheer the player along. "Congratulations" alone needs a test for holding everything. */
function isPraise(literal: Literal, text: ProgramText): boolean {
  const rest = literal.text.replace(/congra[td]\w*/gi, '');
  const saysMore = kindByWords([rest])?.kind === 'win' || /\b(?:all|win|won|game)\b/i.test(rest);
  return isMinor(literal) || !(saysMore || text.testsAround(literal).some((test) => HOLDING_ALL.test(test.text)));
}

/** Whether a stop asks about another game. A question after a wrong answer, "try again", leads straight back. */
export function offersAnotherGame({ via, moves = [], state }: Stop): boolean {
  const question = via?.output.trimEnd().split('\n').slice(-2).join(' ') ?? '';
  const canLeave = moves.some(({ end }) => end?.end === 'finished');
  return (
    state?.waitsFor === 'line' &&
    via?.from.state?.site !== state.site &&
    AGAIN.test(question) &&
    canLeave &&
    new Set(moves.map(({ line }) => line?.text)).size <= 4 &&
    /play|game|y\W*(?:or\W*)?n|yes|(?:again|try|go|round|time)\?|start over|restart/i.test(question)
  );
}

/** The endings of a game. `winLine` is the line of the message that the author says is the win. */
export function findEndings(graph: Graph, text: ProgramText, isComplete: boolean, winLine?: number): FoundEnding[] {
  const main = text.files[0]?.file;
  const moves = graph.stops.flatMap((stop) => stop.moves ?? []);
  const lastWords = new Map<Stop, Literal[] | undefined>();
  /** What is still printed after a move, if the game is over by then. */
  const epilogue = ({ end, to }: Move): Literal[] | undefined => {
    if (!to) return end?.end === 'finished' ? [] : undefined;
    if (!lastWords.has(to)) {
      lastWords.set(to, undefined);
      const [only, other] = to.moves ?? [];
      const rest = only && !other && !to.canStay && !to.isPartial ? epilogue(only) : undefined;
      lastWords.set(to, offersAnotherGame(to) ? [] : rest && only && [...only.said, ...rest]);
    }
    return lastWords.get(to);
  };
  const isOver = (stop: Stop): boolean =>
    stop.via !== undefined && epilogue(stop.via) !== undefined && stop.via.from.state !== undefined;
  const going = moves.filter((move) => epilogue(move) === undefined);
  const routine = new Set([...graph.routine, ...going.flatMap(({ said, end }) => (end ? [] : said))]);

  /** The messages in a move's output that were put in a variable or a table in some earlier turn, and that only an ending prints. */
  const usual = new Set([...routine].map((each) => each.text));
  const sentences = text.literals.filter(
    ({ text: words }) => words.trim().includes(' ') && words.length > 15 && !usual.has(words),
  );
  const isOnlyAtEnd = new Map<Literal, boolean>();
  const stored = ({ output, said }: Move): Literal[] =>
    sentences.filter((each) => {
      if (!output.includes(each.text.slice(-1000)) || said.some((other) => other.text === each.text)) return false;
      if (!isOnlyAtEnd.has(each))
        isOnlyAtEnd.set(each, !going.some((other) => other.to && other.output.includes(each.text.slice(-1000))));
      return isOnlyAtEnd.get(each);
    });

  /** A stored win or loss may be filled in, wrapped or put in capitals before it is printed. */
  const verdicts = text.literals.filter((each) => each.text.includes(' ') && kindByWords([each.text])?.isPlain);
  const reworded = ({ output }: Move): Literal[] =>
    verdicts.filter(
      (each) =>
        isPrinted(each.text, output) &&
        !usual.has(each.text) &&
        kindByWords([each.text])?.kind === kindByWords([onOneLine(output)])?.kind,
    );

  const asking = new Set(graph.stops.map(({ state }) => `${state?.site.code.file} ${state?.site.line}`));
  const isQuestion = ({ file, line, text: words }: Literal): boolean =>
    /[?:>]\s*$/.test(words) && asking.has(`${file} ${line}`) && !kindByWords([words]);

  /** One line may hold both sides, as in `print('You win' if armed else 'You lose')`. */
  const onWinLine = text.literals.filter(({ file, line }) => file === main && line === winLine);
  const isLoss = (each: Literal): boolean => kindByWords([each.text])?.kind === 'loss';
  const isTwoSided = onWinLine.some((each) => kindByWords([each.text])?.kind === 'win') && onWinLine.some(isLoss);
  const isWinning = (literal: Literal): boolean => {
    const told = kindByWords([literal.text]);
    if (winLine === undefined) return told?.kind === 'win' && told.isPlain && /[ !]/.test(literal.text.trim());
    return literal.file === main && literal.line === winLine && (!isTwoSided || told?.kind === 'win');
  };

  const groups = new Map<string, { literals: Literal[]; moves: Move[] }>();
  for (const move of moves) {
    const rest = epilogue(move);
    if (!rest || isOver(move.from) || (!move.from.state && move.to)) continue;
    const written = [...new Set([...stored(move), ...move.said, ...rest])].filter(
      (each) => !routine.has(each) && !isQuestion(each) && /[ !]|^congrat/i.test(each.text.trim()),
    );
    const own = written.length > 0 ? written : reworded(move);
    // A turn that only stops may follow the one that told why, as when the loop asks once more.
    const literals =
      own.some(({ text: words }) => kindByWords([words])) || LEAVING.test(move.line?.text ?? '')
        ? own
        : [...toldBefore(move, graph.routine), ...own];
    const told = kindByWords(literals.map((each) => each.text));
    const key = told?.isPlain
      ? `${literals[told.at]?.file} ${literals[told.at]?.line} ${told.kind} ${told.kind === 'win' && isLeaving(move)}`
      : literals.map((each) => `${each.line} ${each.text}`).join();
    const group = groups.get(key) ?? { literals, moves: [] };
    groups.set(key, group);
    group.moves.push(move);
  }

  const prompts = graph.stops.filter((stop) => stop.moves && stop.state?.waitsFor === 'line').length;
  /** The first of an ending's messages, unless another ending opens with it too and then goes its own way. */
  const mostTelling = (literals: readonly Literal[]): Literal | undefined => {
    const words = literals.filter((each) => /\p{L}{2}/u.test(each.text));
    const twins = [...groups.values()].filter((other) => other.literals.includes(words[0] as Literal)).slice(0, 20);
    return words.find((each) => twins.some((other) => !other.literals.includes(each))) ?? words[0] ?? literals[0];
  };
  const endings = [...groups.values()].map(({ literals, moves: own }): FoundEnding & { isPlain: boolean } => {
    const told = kindByWords(literals.map((each) => each.text));
    const isAsked = own.every(isLeaving);
    const mayWalkOut = told?.kind === 'win' && told.isPlain && own.some(({ line }) => !/quit/i.test(line?.text ?? ''));
    const isEverywhere =
      prompts > 3 &&
      new Set(own.map(({ from }) => from)).size > prompts * 0.6 &&
      new Set(own.map(({ line }) => line?.text.toLowerCase())).size <= 3 &&
      own.every(({ line, rolls }) => line?.oddness === 0 && rolls.length === 0);
    const isFarewell =
      !told &&
      own.every(({ line }) => LEAVING.test(line?.text.trim() ?? '')) &&
      literals.every((each) => FAREWELL.test(each.text));
    const named = winLine === undefined ? undefined : literals.find(isWinning);
    const isQuit = (isAsked && !(mayWalkOut && !isEverywhere)) || (isEverywhere && !told?.isPlain) || isFarewell;
    const kind = named
      ? 'win'
      : isQuit
        ? 'quit'
        : winLine !== undefined && told?.kind !== 'loss'
          ? 'loss'
          : (told?.kind ?? 'unclear');
    return {
      ...placed(named ?? (told ? literals[told.at] : mostTelling(literals)), main),
      kind,
      reachable: true,
      moves: own,
      isPlain: told?.isPlain ?? false,
    };
  });

  const spoken = [
    ...new Set([
      ...graph.routine,
      ...moves.flatMap(({ said }) => said),
      ...[...groups.values()].flatMap(({ literals }) => literals),
    ]),
  ];
  const printed = new Set(spoken.filter(isWinning).map(({ file, line }) => `${file} ${line}`));
  const winning = text.literals.filter(isWinning);
  const unreached = winning.filter(({ file, line }) => !printed.has(`${file} ${line}`));
  const missed = [...new Map(unreached.map((each) => [`${each.file} ${each.line}`, each])).values()].map(
    (literal): FoundEnding => ({
      ...placed(literal, main),
      kind: 'win',
      reachable: isComplete ? false : null,
      moves: [],
    }),
  );

  // A win that is told while play goes on counts only where no other could be meant.
  const hasWin = endings.some(({ kind }) => kind === 'win');
  const opening = new Set(graph.stops[0]?.moves?.flatMap(({ said }) => said));
  const unseen = isComplete && !hasWin && missed.length === 0 ? unseenEndings(graph, text) : [];
  const playsOn = winning.filter(
    (literal) =>
      !hasWin && (winLine !== undefined || (missed.length + unseen.length === 0 && !isPraise(literal, text))),
  );
  const quits = new Set(endings.flatMap(({ kind, moves: own }) => (kind === 'quit' ? own : [])));
  const announced = playsOn.flatMap((literal): FoundEnding[] => {
    const isIt = (each: Literal): boolean =>
      each.line === literal.line && each.file === literal.file && isWinning(each) && !opening.has(each);
    const own = moves.filter((move) => move.said.some(isIt) && !quits.has(move) && !HELP.test(move.line?.text ?? ''));
    return own.length > 0
      ? [{ ...placed(literal, main), kind: 'win', reachable: true, moves: own, playsOn: own.some(({ to }) => to) }]
      : [];
  });

  const all = [...endings, ...announced, ...missed];
  const asksForItems = [...opening].some((each) => GOAL.test(each.text));
  // A small victory, or a stray "congratulations", does not stand in for a plainer win that no play comes to.
  const hasOutrightWin = endings.some((each) => each.kind === 'win' && isOutright(each));
  const isOutdone = (ending: Ending): boolean =>
    winLine === undefined &&
    !hasOutrightWin &&
    (isMinor(ending) ? !missed.every(isMinor) : isComplete && missed.some(isOutright));
  const judged = endings.map(({ isPlain, ...ending }): FoundEnding => {
    if (isPlain && ending.kind === 'win' && isOutdone(ending)) return { ...ending, kind: 'unclear' };
    if (isPlain || winLine !== undefined || ending.kind === 'quit') return ending;
    const byCode = kindByCodeAround(ending, text);
    const kind =
      kindByRival(ending, all, text) ??
      byCode ??
      (unseen.length === 0 && isEarned(ending, all, text, graph) ? 'win' : ending.kind);
    if (kind === 'win' && isOutdone(ending)) return { ...ending, kind: 'unclear' };
    const isDoubted =
      kind === 'win' &&
      asksForItems &&
      haulOf(ending) < LEAST_HAUL &&
      !testsAround(ending, text).some((each) => COUNTING.test(each.text));
    return isDoubted ? { ...ending, kind: 'unclear', isDoubted } : { ...ending, kind };
  });
  // Several turns may end with one message, by way of different words before it.
  const joined = groupBy([...judged, ...announced], ({ file, line, kind }) => `${file} ${line} ${kind}`);
  // Hopeful words that were printed may be the win, so only without them is a hint that was not taken for one.
  const isHinted = spoken.some((each) => !opening.has(each) && kindByWords([each.text])?.kind === 'win');
  const [likeliest] = joined.some(([{ kind }]) => kind === 'win') ? [] : unseen;
  const hoped = (likeliest ? [likeliest] : []).map(
    (literal): FoundEnding => ({
      ...placed(literal, main),
      kind: !isHinted && kindByWords([literal.text]) ? 'win' : 'unclear',
      reachable: false,
      moves: [],
    }),
  );
  return [
    ...joined.map((same) => ({
      ...same[0],
      moves: same.flatMap((each) => each.moves).sort((a, b) => a.from.id - b.from.id),
    })),
    ...missed,
    ...hoped,
  ];
}

/** The messages that no play came to and that may be a win: first those that hint at one, then any after which the game would end. */
function unseenEndings({ loaded }: Graph, text: ProgramText): Literal[] {
  const met = new Set([...loaded.values()].map((each) => `${each.file} ${each.line} ${each.text}`));
  const isUnseen = (each: Literal): boolean =>
    /\p{L} \p{L}/u.test(each.text) && !met.has(`${each.file} ${each.line} ${each.text}`);
  const isNeutral = ({ text: words }: Literal): boolean =>
    !kindByWords([words]) && !FAREWELL.test(words) && !REFUSAL.test(words);
  return [
    ...text.literals.filter((each) => isUnseen(each) && kindByWords([each.text])?.kind === 'win').reverse(),
    ...text.lastWords.filter((each) => isUnseen(each) && isNeutral(each)),
  ];
}

/** The other side of a win's test is a loss. The other side of a loss's test is a win, if it counts or looks for something and is harder to get to. */
function kindByRival(ending: FoundEnding, all: readonly FoundEnding[], text: ProgramText): Ending['kind'] | undefined {
  const [own] = testsAround(ending, text);
  const isRival = (other: FoundEnding): boolean => {
    const [theirs] = other.kind === 'unclear' || other.line === ending.line ? [] : testsAround(other, text);
    if (!own || !theirs) return false;
    const isNext = own.test.otherwise[0] === theirs.test || theirs.test.otherwise[0] === own.test;
    return theirs.test === own.test
      ? theirs.holds !== own.holds
      : isNext && own.holds && theirs.holds && [own, theirs].every((each) => /\blen\(/.test(each.text));
  };
  const rival = own && COUNTING.test(own.text) ? all.find(isRival) : undefined;
  if (!rival) return undefined;
  if (rival.kind === 'win') return ending.kind === 'win' && !rival.reachable ? undefined : 'loss';
  return rival.kind === 'loss' && playTo(ending.moves[0]).length > playTo(rival.moves[0]).length + 1
    ? 'win'
    : undefined;
}

/** What the test around an ending's message says of it, or else the name of its function. `dead()` may well print "Good job!" */
function kindByCodeAround(ending: Ending, text: ProgramText): Ending['kind'] | undefined {
  const [guard] = testsAround(ending, text);
  if (guard) return guard.holds ? kindByCode(guard.text) : undefined;
  const { nodes = [] } = text.files.find(({ file }) => file === ending.file) ?? text.files[0] ?? {};
  const holder = nodes.findLast(
    (node) => node.kind === 'def' && everyNode(node.body).some(({ line }) => line === ending.line),
  );
  return holder?.kind === 'def' ? kindByCode(holder.name) : undefined;
}

/**
 * In a game with no plainer win, an ending that says more than goodbye and takes far more gathering than any
 * other. The only ending of a game needs less, unless its test has another side that no play has shown.
 */
function isEarned(ending: FoundEnding, all: readonly FoundEnding[], text: ProgramText, { loaded }: Graph): boolean {
  const { kind, moves, file = text.files[0]?.file } = ending;
  if (kind !== 'unclear' || ending.text === '' || (FAREWELL.test(ending.text) && ending.text.length < 60)) return false;
  const [guard] = testsAround(ending, text);
  const others = all.filter((other) => other.kind !== 'quit' && other.text !== '' && other.line !== ending.line);
  const countOf = (part: (move: Move) => unknown): number => new Set(moves.map(part)).size;
  // A count of moves that runs out, or a wound too many, is met at nearly every place.
  const isAtOnePlace = countOf(({ from }) => from.haul) <= 2 || countOf(({ line }) => line?.text.toLowerCase()) <= 3;
  if (!isAtOnePlace || RUNNING_OUT.test(guard?.text ?? '')) return false;
  const haul = haulOf(ending);
  if (others.length > 0)
    return haul >= LEAST_HAUL && others.every((each) => each.kind !== 'win' && haulOf(each) + 2 <= haul);
  const used = new Set([...loaded.values()].map((each) => `${each.file} ${each.line}`));
  const hasUnseenSide = everyNode(
    testsAround(ending, text)
      .slice(0, 2)
      .map(({ test }) => test),
  ).some(
    (node) => node.kind === 'constant' && /\w+ \w+ \w+/.test(String(node.value)) && !used.has(`${file} ${node.line}`),
  );
  return haul >= (guard ? 1 : LEAST_HAUL) && !hasUnseenSide;
}

/**
 * Whether a game that has been played in every way has no win to come to: there is something to gather or a way to
 * lose, and every ending is plainly a loss or a way to leave. A walk between rooms, with neither, is no game to win.
 */
export function lacksWin({ hasThings, loaded }: Graph, endings: readonly FoundEnding[], source: ProgramText): boolean {
  const isLoss = ({ kind, text }: Ending): boolean => kind === 'loss' && kindByWords([text])?.isPlain === true;
  const isSilent = (move: Move): boolean => move.output.trim() === '' || move.line?.oddness !== ODDNESS.plain;
  const isWayOut = ({ kind, text, moves }: FoundEnding): boolean =>
    kind === 'quit'
      ? text === '' || FAREWELL.test(text) || moves.some((move) => isLeaving(move) && !move.from.haul)
      : text === '' && moves.every(isSilent);
  /** It may be a win in other words, after which the game plays on. */
  const isHopeful = (each: Literal): boolean =>
    each.text.includes(' ') &&
    (kindByWords([each.text])?.kind === 'win' ||
      (!kindByWords([each.text]) && source.testsAround(each).some(({ text }) => HOLDING_ALL.test(text))));
  return (
    endings.every((ending) => isLoss(ending) || isWayOut(ending) || ending.reachable === false) &&
    (endings.some((ending) => isLoss(ending) || ending.reachable === false) || hasThings) &&
    ![...loaded.values()].some(isHopeful)
  );
}

/** The least that has been gathered by the time of an ending. */
function haulOf({ moves }: FoundEnding): number {
  return moves.reduce((least, { from }) => Math.min(least, from.haul ?? 0), Infinity);
}

function testsAround({ file, line }: Ending, text: ProgramText): ReturnType<ProgramText['testsAround']> {
  return line === undefined ? [] : text.testsAround({ file: file ?? (text.files[0]?.file as string), line });
}

/** The plain words of an ending in the turn before a move, if whatever is typed then stops the program. */
function toldBefore({ from }: Move, routine: ReadonlySet<Literal>): Literal[] {
  const isLast =
    !from.canStay && !from.isPartial && from.moves?.every(({ to }) => !to) && from.via?.from.state !== undefined;
  return (isLast ? (from.via?.said ?? []) : []).filter(
    (each) => !routine.has(each) && kindByWords([each.text])?.isPlain,
  );
}

function placed(literal: Literal | undefined, main: string | undefined): Pick<Ending, 'line' | 'file' | 'text'> {
  if (!literal) return { text: '' };
  return {
    line: literal.line,
    ...(literal.file !== main && { file: literal.file }),
    text: literal.text.trim().replace(/\s+/g, ' ').slice(0, 200),
  };
}
