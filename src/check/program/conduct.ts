/**
 * What running a program shows beyond its holes: whether a player can move, lose and leave, and what
 * nonsense gets. An assignment asks for these. Each play here has been typed into a plain machine.
 */
import { Machine, type Paused, type Program, type Turn } from '../../python/machine/machine.js';
import { playThrough } from '../../python/machine/run.js';
import { itemsOf } from '../../read/draft/goal.js';
import type { Draft } from '../../world/draft.js';
import { groupBy } from '../../world/lists.js';
import { onOneLine } from '../../world/text.js';
import type { Move, Stop } from './graph.js';
import { ODDNESS } from './lines.js';
import { kindByWords, uncoloured } from './phrases.js';
import { naturalPlayTo, type ProgramProof, type Script, scriptOf } from './prove.js';

export type { Script };

/** A line that makes no sense, typed at the end of a play, and what came of it. */
export interface Nonsense extends Script {
  /** `unclear` is an answer that the turn before had printed too, or a crash on a line that may make sense. */
  readonly gets: 'answer' | 'silence' | 'unclear' | 'crash' | 'end';
  /** Of a crash. */
  readonly line?: number | undefined;
}

/** How a program behaves. */
export interface Conduct {
  /** Whether every way to play was tried. */
  readonly isComplete: boolean;
  /** Whether it may ever ask for a line. */
  readonly mayAsk: boolean;
  /** Whether any turn crashed or never ended, even one that could not be replayed. */
  readonly hasFailure: boolean;
  /** Whether some turn leaves a player to wander with no win left. */
  readonly hasTrap: boolean;
  readonly loss: Script | undefined;
  /** Whether some turn seems to tell of a loss, though play goes on. */
  readonly tellsOfLoss: boolean;
  readonly quit: Script | undefined;
  /** A play after which the game names another room. False if it opens by naming one, and no turn that was tried names another. */
  readonly walk: (Script & { readonly room: string }) | false | undefined;
  /** The items of the map that some turn names. Any other may be only a flag, or a mark for an empty room. */
  readonly shownItems: readonly string[];
  /** Tried at the main prompt, all along one play. Empty if no prompt is asked twice. */
  readonly nonsense: readonly Nonsense[];
}

const MADE_UP = 'xyzzy';
const DIRECTION = /\b(north|south|east|west)$/i;
/** Counters and rules change or repeat by themselves. But "???" is an answer, and so is a cross. */
const NO_MESSAGE = /[^\p{L}?!\p{Extended_Pictographic}]/gu;
/** The machine drops what is said through these. */
const SPEAKS_UNHEARD = /^[ \t]*(?:import|from) .*\b(?:logging|warnings)\b/m;
const MOST_PROMPTS = 25;
const MOST_VERBS = 3;

/** `draft` is the program's map. */
export function conductOf(proof: ProgramProof, draft: Draft): Conduct {
  const { graph, endings, isComplete, traps } = proof;
  const moves = graph.stops.flatMap((stop) => stop.moves ?? []);
  const playTo = (kind: string): Script | undefined => {
    const own = endings.flatMap((ending) => (ending.kind === kind ? ending.moves : []));
    const move = own.find(isPlain) ?? own[0];
    return move && scriptOf(proof, naturalPlayTo(graph, move));
  };
  return {
    isComplete,
    mayAsk: !isComplete || graph.stops.some(({ state }) => state?.waitsFor === 'line'),
    hasFailure: moves.some(({ end }) => end !== undefined && end.end !== 'finished'),
    hasTrap: traps.length > 0,
    loss: playTo('loss'),
    tellsOfLoss: tellsOfLoss(moves),
    quit: playTo('quit'),
    walk: walkIn(proof, moves, draft),
    shownItems: itemsOf(draft).flatMap(({ name }) => (moves.some(({ output }) => output.includes(name)) ? name : [])),
    nonsense: nonsenseIn(proof, moves),
  };
}

/** What a program prints in answer to the last line of a play. */
export function lastAnswer(program: Program, { typed, rolls }: Script): string {
  const turns = playThrough(program, typed, rolls);
  return turns.length === typed.length + 1 ? uncoloured(turns.at(-1)?.output ?? '') : '';
}

/** The opening may warn of a loss, and a game that starts again repeats it. */
function tellsOfLoss([opening, ...moves]: readonly Move[]): boolean {
  const said = new Set(moves.flatMap(({ said, to }) => (to ? said : [])));
  for (const each of opening?.said ?? []) said.delete(each);
  return [...said].some(({ text }) => kindByWords([text])?.kind === 'loss');
}

function isPlain({ line }: Move): boolean {
  return line !== undefined && line.oddness <= ODDNESS.recased;
}

function walkIn(proof: ProgramProof, moves: readonly Move[], { rooms, start }: Draft): Conduct['walk'] {
  const names = ({ output }: Move, room: string): boolean => output.toLowerCase().includes(room.toLowerCase());
  const [opening] = moves;
  const others = rooms.map(({ name }) => name).filter((name) => name !== start?.value);
  if (!opening || rooms.length < 2) return undefined;
  const isNamedAtOnce = rooms.some(({ name }) => names(opening, name));
  // A room may be named without being entered, as the end of an exit. Nonsense then gets its name too.
  for (const move of moves.filter((each) => each.to && isPlain(each)).slice(0, MOST_PROMPTS)) {
    const named = others.filter((name) => names(move, name) && !(move.from.via && names(move.from.via, name)));
    const script = named.length > 0 ? scriptOf(proof, naturalPlayTo(proof.graph, move)) : undefined;
    if (!script) continue;
    const control = lastAnswer(proof.program, { ...script, typed: script.typed.with(-1, MADE_UP) }).toLowerCase();
    const leadsTo = (name: string): boolean =>
      rooms.some(({ exits }) => exits.some(({ to, direction }) => to === name && isTypedAs(direction, move)));
    const room = named.find((name) => leadsTo(name) && !control.includes(name.toLowerCase()));
    if (room !== undefined) return { ...script, room };
  }
  const [only, another] = rooms.filter(({ name }) => moves.some((move) => names(move, name)));
  if (!only || another || !isNamedAtOnce) return undefined;
  // A game may describe its other rooms without ever giving their names.
  const isAway = (move: Move): boolean =>
    move.to !== undefined &&
    move.to !== move.from &&
    !names(move, only.name) &&
    rooms.some(({ exits }) => exits.some(({ direction }) => isTypedAs(direction, move)));
  return moves.some(isAway) ? undefined : false;
}

/** Whether a move's line ends with this direction, or with its first letter. */
function isTypedAs(direction: string, { line }: Move): boolean {
  const word = line?.text.trim().toLowerCase().split(' ').at(-1) ?? '';
  return word !== '' && direction.split(' ').at(-1)?.startsWith(word) === true;
}

function nonsenseIn(proof: ProgramProof, moves: readonly Move[]): Nonsense[] {
  const { graph, program, endings } = proof;
  const prompts = groupBy(moves.filter(isPlain), ({ from }) => from.state?.site);
  const [main = []] = prompts.toSorted((a, b) => b.length - a.length);
  const asking = new Set(main.map(({ from }) => from));
  const farthest = main.findLast(({ to }) => to);
  if (!farthest || (asking.size < 2 && !farthest.from.canStay)) return [];

  const play = naturalPlayTo(graph, endings.find(({ kind }) => kind === 'win')?.moves[0] ?? farthest);
  const script = scriptOf(proof, play);
  if (!script) return [];
  const lines = [...new Set(main.flatMap(({ line, to }) => (to && line ? line.text : [])))];
  const commands = groupBy(
    lines.filter((line) => /\S \S/.test(line)),
    (line) => line.split(' ')[0]?.toLowerCase(),
  )
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_VERBS);
  const bare = commands.map(([line]) => line.split(' ')[0] as string);
  const madeUp = [MADE_UP, ...bare.map((verb) => `${verb} ${MADE_UP}`), ...bare];
  const going = lines.filter((line) => DIRECTION.test(line));
  const blockedAt = ({ moves: own = [] }: Stop): string[] =>
    going.filter((line) => !own.some((move) => isTypedAs(line.toLowerCase(), move))).slice(0, 1);
  // A command that works elsewhere and crashes here may be one that is wrong here, or a good one that is badly handled.
  const crash = main.find(({ line, end }) => end?.end === 'crashed' && lines.includes(line?.text ?? ''));
  const doubtful = crash && scriptOf(proof, naturalPlayTo(graph, crash));

  const machine = new Machine(program);
  let rolled = 0;
  const roll = (): number => script.rolls?.[rolled++] ?? 0;
  const opening = machine.play(undefined, { roll });
  const tried: (Nonsense & { kind: number; isFirst: boolean })[] = [];
  let before: Turn = opening;
  for (const [at, { from }] of play.filter(({ line }) => line).entries()) {
    if (before.end !== 'waiting' || at >= MOST_PROMPTS) break;
    const state: Paused = before.state;
    for (const [kind, line] of (asking.has(from) ? [...madeUp, ...blockedAt(from)] : []).entries()) {
      const turn = machine.play(state, { line });
      const result = { gets: judged(turn, before, opening), line: 'at' in turn ? turn.at?.line : undefined };
      // Each such turn takes about a second.
      if (turn.end === 'exhausted') return [];
      // A verb by itself may be a good command, so only a crash tells against it.
      if (bare.includes(line) && result.gets !== 'crash') continue;
      const luck = rolled > 0 && { rolls: script.rolls?.slice(0, rolled) ?? [] };
      tried.push({ typed: [...script.typed.slice(0, at), line], ...luck, ...result, kind, isFirst: at === 0 });
    }
    before = machine.play(state, { line: script.typed[at], roll });
  }
  // The instructions, printed again, are an answer. At the first prompt, that cannot be told from silence.
  const isEcho = ({ gets }: Nonsense): boolean => gets === 'silence' || gets === 'unclear';
  const judgements = groupBy(tried, ({ kind }) => kind).flatMap((same) => {
    const isNeverAnswered = same.length > 2 && same.every(isEcho);
    // Where it is answered elsewhere, a game that ends here was ending whatever was typed.
    const isAnswered = same.some(({ gets }) => gets === 'answer');
    return same.flatMap(({ kind: _kind, isFirst, ...each }): Nonsense[] => {
      if (isNeverAnswered) return [{ ...each, gets: 'silence' }];
      if (each.gets === 'end' && isAnswered) return [];
      if (!isFirst || !isEcho(each)) return [each];
      return same.length > 1 ? [] : [{ ...each, gets: 'unclear' }];
    });
  });
  const isHeard = !SPEAKS_UNHEARD.test(program.text);
  const told = judgements.map(
    (each): Nonsense => (isHeard || each.gets !== 'silence' ? each : { ...each, gets: 'unclear' }),
  );
  return doubtful ? [...told, { ...doubtful, gets: 'unclear' }] : told;
}

/** A game that does not answer prints only how things stand, which is how the turn before ended. */
function judged(turn: Turn, before: Turn, opening: Turn): Nonsense['gets'] {
  if (turn.end === 'finished') return 'end';
  if (turn.end === 'crashed' || turn.end === 'endless') return turn.inexact.length > 0 ? 'unclear' : 'crash';
  if (turn.end !== 'waiting') return 'unclear';
  const words = ({ output }: Turn): string => onOneLine(uncoloured(output).replace(NO_MESSAGE, ' '));
  if (!words(before).endsWith(words(turn))) return 'answer';
  // A complaint that is also made after a good command is in both turns, but not in the opening.
  return words(opening).includes(words(turn).split(' ').slice(0, 3).join(' ')) ? 'silence' : 'unclear';
}
