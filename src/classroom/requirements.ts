/**
 * Judges a piece of work by each requirement. `met` and `not met` each take evidence. Whatever rests on a guess,
 * on a map that was not understood whole, or on a search that did not finish, is `unknown`.
 */
import { checkWorld } from '../check/check-world.js';
import { isDraftReport } from '../check/draft/index.js';
import type { Nonsense, Script } from '../check/program/conduct.js';
import { quote, shortList } from '../check/words.js';
import { PROGRAM_NAME } from '../read/source.js';
import type { Draft } from '../world/draft.js';
import { type Finding, type FindingCode, flatFindings } from '../world/finding.js';
import { capitalised, countOf, listOf } from '../world/text.js';
import type { Requirement, RequirementKey } from './assignment.js';
import { type Contents, contentsOf, type Placed } from './contents.js';
import type { Timer, Work } from './work.js';

export type Status = 'met' | 'not met' | 'unknown';

/** A status, and what shows it. */
export interface Judgement extends Partial<Script> {
  readonly status: Status;
  /** A sentence. */
  readonly evidence: string;
  readonly file?: string | undefined;
  readonly line?: number | undefined;
  /** The hole that is the reason. */
  readonly finding?: Finding;
}

/** A requirement, judged. */
export interface Outcome extends Requirement, Judgement {
  readonly title: string;
  /** What to do if it is not met. */
  readonly advice: string;
}

type Case = {
  readonly work: Work;
  readonly contents: Contents;
  readonly requirement: Requirement;
  readonly timer: Timer;
};
type Rule = readonly [title: string, advice: string, judge: (given: Case) => Judgement];

const RULES: Record<RequirementKey, Rule> = {
  rooms: ['room', 'Add or remove rooms, and give each an exit in and an exit back.', countRooms],
  items: ['item', 'Add or remove items, and change the number that the win asks for to match.', countItems],
  startRoomEmpty: ['No item in the first room', 'Move that item to another room.', (given) => isEmpty('start', given)],
  villainRoomEmpty: [
    'No item in the villain’s room',
    'Move that item to another room.',
    (given) => isEmpty('villain', given),
  ],
  canMove: [
    'A player can move between rooms',
    'Compare what is typed with the exits in the same capitals, and then change the current room.',
    canMove,
  ],
  canWin: [
    'The game can be won',
    'See that every item can be reached before the villain, and that the win is tested for.',
    canWin,
  ],
  canLose: [
    'The game can be lost',
    'End the game, with a message, when the player meets the villain too soon.',
    canLose,
  ],
  canQuit: [
    'A player can leave the game',
    'Test for a word such as "exit" before the tests for a direction, and end the loop.',
    canQuit,
  ],
  noSoftLock: ['A player never gets stuck', 'Give every room a way back.', noSoftLock],
  noCrash: [
    'The game never crashes',
    'Type the same lines into your program, and read the last line of the error.',
    noCrash,
  ],
  answersBadInput: [
    'A wrong command gets an answer',
    'Give each test of the command an "else" that says what was wrong, and then ask again.',
    answersBadInput,
  ],
};

/** Without any work, it is `unknown`. */
export function judge(requirement: Requirement, work: Work | undefined, timer: Timer): Outcome {
  const [, advice, decide] = RULES[requirement.key];
  const judgement = work
    ? decide({ work, contents: contentsOf(work), requirement, timer })
    : unknown('I could not read a game in these files.');
  const doubt = work && doubtAbout(judgement, work);
  const settled = doubt ? unknown(`${judgement.evidence} ${doubt}`, judgement) : judgement;
  return { ...requirement, ...settled, title: titleOf(requirement), advice };
}

/** A word processor curls quotes and capitalises lines, a text box loses indents, and a printer cuts long lines short. */
function doubtAbout({ status }: Judgement, work: Work): string | undefined {
  if (status === 'unknown') return undefined;
  if (work.report.linesInDoubt !== undefined) return 'But I may have misread the layout of the document.';
  const isGarbled = !PROGRAM_NAME.test(work.sheets[0].name) && errorOf(work, 'syntax-error') !== undefined;
  return isGarbled && status === 'not met'
    ? 'But putting the code in a document may have changed it, so hand in the .py file.'
    : undefined;
}

/** "At least 8 rooms", or "The game can be won". */
export function titleOf({ key, min, max }: Requirement): string {
  const [title] = RULES[key];
  if (max === undefined) return min === undefined ? title : `At least ${countOf(min, title)}`;
  return `${min === undefined ? 'At most' : min === max ? 'Exactly' : `From ${min} to`} ${countOf(max, title)}`;
}

type Shown = Partial<Pick<Judgement, 'file' | 'line' | 'typed' | 'rolls'>> | undefined;

function judged(status: Status, evidence: string, { file, line, typed, rolls }: Shown = {}): Judgement {
  return { status, evidence, file, line, ...(typed?.length && { typed }), ...(rolls && { rolls }) };
}

function unknown(evidence: string, shown?: Shown): Judgement {
  return judged('unknown', evidence, shown);
}

function failedBy(finding: Finding, status: Status = 'not met'): Judgement {
  const shown = { ...finding, typed: finding.typed ?? finding.replay ?? [] };
  return { ...judged(status, capitalised(finding.message).replace(/(?<![.?!])$/, '.'), shown), finding };
}

function findingOf({ report }: Work, isIt: (finding: Finding) => boolean): Finding | undefined {
  return flatFindings(report.findings).find(isIt);
}

function errorOf(work: Work, ...codes: FindingCode[]): Finding | undefined {
  return findingOf(work, ({ code, severity }) => severity === 'error' && codes.includes(code));
}

/** The error that keeps a program from ever asking for a line. Nothing that takes a player can then happen. */
function neverAsks(work: Work): Judgement | undefined {
  const { report, conduct } = work;
  const isDead = isDraftReport(report) && (report.method === 'read' || conduct?.mayAsk === false);
  const cause = isDead ? errorOf(work, 'syntax-error', 'never-starts', 'crash', 'loop-never-ends') : undefined;
  return cause && { ...failedBy(cause), evidence: 'The program stops before a player can type anything.' };
}

function designOf({ kind, report }: Work): Draft | undefined {
  return kind === 'design' && isDraftReport(report) ? report.draft : undefined;
}

const UNFINISHED = 'I could not try every way to play it.';
const NO_MAP = 'I found no map of rooms that I could read.';

function counted(
  things: readonly Placed[],
  noun: string,
  most: number,
  { min = 0, max = Infinity }: Requirement,
): Judgement {
  const found = `I found ${countOf(things.length, noun)}${things.length > 0 ? `: ${listOf(things.slice(0, 20).map(({ name }) => name))}` : ''}${things.length > 20 ? ', among others' : ''}.`;
  const at = things[0]?.at;
  if (things.length > max) return judged('not met', found, at);
  if (things.length < min ? most >= min : most > max)
    return unknown(`${found} There may be more that I did not understand.`, at);
  return judged(things.length < min ? 'not met' : 'met', found, at);
}

function countRooms({ contents: { rooms, mostRooms }, requirement }: Case): Judgement {
  return rooms.length === 0 ? unknown(NO_MAP) : counted(rooms, 'room', mostRooms, requirement);
}

function countItems({ contents: { rooms, items, mostItems }, requirement }: Case): Judgement {
  return rooms.length === 0 ? unknown(NO_MAP) : counted(items, 'item', mostItems, requirement);
}

function isEmpty(which: 'start' | 'villain', { contents }: Case): Judgement {
  const room = contents[which];
  if (contents.rooms.length === 0) return unknown(NO_MAP);
  if (!room)
    return unknown(`I am not sure ${which === 'start' ? 'where the player starts' : 'which room is the villain’s'}.`);
  const inside = contents.items.filter((item) => item.room === room.name);
  const sure = inside.filter(({ isGuess }) => !isGuess);
  if (sure.length > 0)
    return judged('not met', `${room.name} holds ${shortList(sure.map(({ name }) => name))}.`, sure[0]?.at);
  if (inside.length > 0 || !contents.hasAllItems)
    return unknown('I am not sure that I know where every item is.', room.at);
  return judged('met', `${room.name} holds no item.`, room.at);
}

function canMove({ work, contents }: Case): Judgement {
  const { walk, isComplete } = work.conduct ?? {};
  if (walk) return judged('met', `These lines lead to ${walk.room}.`, walk);
  const fault = neverAsks(work) ?? errorOf(work, 'room-never-updated');
  if (fault) return 'status' in fault ? fault : failedBy(fault);
  if (walk === false && isComplete) {
    return judged('not met', `Whatever is typed, the game never tells of a second room.`, contents.start?.at);
  }
  const step = designOf(work)?.checklist.find(({ part, topic }) => part === 'move' && topic === 'result');
  if (step?.line !== undefined) return judged('met', `The design says ${quote(step.answer)}.`, step);
  const [win] = work.source.kind === 'game' ? work.report.walkthroughs : [];
  const going = win?.commands.findIndex((command) => command.startsWith('go ')) ?? -1;
  if (win && going >= 0)
    return judged('met', 'These commands lead to another room.', { typed: win.commands.slice(0, going + 1) });
  return unknown(step?.answer ?? 'I did not see a player get to another room.');
}

function canWin({ work, contents }: Case): Judgement {
  const { winnable, walkthroughs, summary, findings } = work.report;
  const typed = walkthroughs[0]?.typed ?? walkthroughs[0]?.commands;
  if (winnable === null) return unknown(summary);
  if (winnable)
    return judged('met', typed ? `It can be won in ${countOf(typed.length, 'command')}.` : summary, {
      ...walkthroughs[0],
      typed: typed ?? [],
    });
  const codes: FindingCode[] = ['syntax-error', 'never-starts', 'unwinnable', 'count-mismatch', 'no-win-condition'];
  const cause = errorOf(work, ...codes) ?? findings.find(({ severity }) => severity === 'error');
  // A design for moving and getting need not say how the game ends.
  const unsaid = work.kind === 'design' ? errorOf(work, 'no-win-condition') : undefined;
  if (unsaid) return failedBy(unsaid, 'unknown');
  const mayHaveMore = work.kind === 'design' && contents.mostItems > contents.items.length;
  if (mayHaveMore && cause?.code === 'count-mismatch') return failedBy(cause, 'unknown');
  return cause ? failedBy(cause) : judged('not met', summary);
}

/** For a program: whether some play comes to an ending of this kind. */
function endsIn(kind: 'loss' | 'quit', work: Work): Judgement {
  const { conduct, report } = work;
  const reached = report.endings?.filter(({ reachable }) => reachable) ?? [];
  const ending = reached.find((each) => each.kind === kind);
  const script = conduct ? conduct[kind] : ending?.commands && { typed: ending.commands };
  if (ending && script)
    return judged(
      'met',
      ending.text ? `These lines end the game, which says: ${quote(ending.text)}` : 'These lines end the game.',
      { ...ending, ...script },
    );
  const unclear = reached.find((each) => each.kind === 'unclear' || each.kind === kind);
  const what = kind === 'loss' ? 'a loss' : 'the player leaving';
  if (unclear) return unknown(`I cannot tell whether one of its endings is ${what}.`, unclear);
  const isComplete = conduct ? conduct.isComplete : work.source.kind === 'game' && !report.gaveUp;
  return (
    neverAsks(work) ??
    (isComplete ? judged('not met', `I tried every way to play it, and none ends with ${what}.`) : unknown(UNFINISHED))
  );
}

function canLose({ work, timer }: Case): Judgement {
  const { report } = work;
  const design = designOf(work);
  if (!design || !isDraftReport(report)) {
    const judgement = endsIn('loss', work);
    // A game file is also lost in a fight, and a program may tell of a loss and then play on, or start again.
    const mayBeLost = !isDraftReport(report) || report.draft.losingResets === true || work.conduct?.tellsOfLoss;
    return judgement.status === 'not met' && mayBeLost ? unknown('I found no play that ends with a loss.') : judgement;
  }
  const fault = findingOf(work, ({ code }) => code === 'no-lose-condition');
  if (fault) return failedBy(fault, 'unknown');
  if (!design.villain?.sure || report.winnable === null) return unknown('I am not sure how the game is meant to end.');
  const loss = timer((limits) => checkWorld(report.world, limits)).endings?.find(
    ({ kind, commands }) => kind === 'loss' && commands,
  );
  return loss
    ? judged('met', 'These commands meet the villain too soon.', { ...design.villain.at, typed: loss.commands ?? [] })
    : unknown('I found no way to meet the villain too soon.');
}

function canQuit({ work }: Case): Judgement {
  if (work.source.kind === 'game') return judged('met', 'Roomwright plays a game file, and knows "quit".');
  return work.kind === 'design' ? unknown('A design is not run, so I cannot try leaving it.') : endsIn('quit', work);
}

function noSoftLock({ work }: Case): Judgement {
  const { report, conduct } = work;
  const trap = errorOf(work, 'soft-lock', 'no-way-out');
  if (trap) return failedBy(trap);
  const doubt = findingOf(work, ({ code }) => code === 'soft-lock' || code === 'no-way-out');
  if (doubt) return failedBy(doubt, 'unknown');
  if (report.winnable !== true) return unknown('I can tell this only once I have found a way to win.');
  const isProved = conduct ? conduct.isComplete && !conduct.hasTrap : report.verdict === 'sound';
  if (isProved)
    return judged('met', 'I tried every way to play it, and none leaves a player wandering with no way to win.');
  return unknown(conduct || report.gaveUp ? UNFINISHED : 'I can tell this only once its errors are mended.');
}

function noCrash({ work }: Case): Judgement {
  const { conduct, source } = work;
  if (work.kind === 'design') return unknown('A design is not run, so it cannot crash.');
  if (source.kind !== 'draft') return judged('met', 'Roomwright plays this file itself.');
  const crash = errorOf(work, 'syntax-error') ?? findingOf(work, ({ exception }) => exception !== undefined);
  if (crash) return failedBy(crash);
  if (conduct?.mayAsk === false) return unknown('The program stops before a player can type anything.');
  if (!conduct?.isComplete) return unknown(`I found no crash. ${UNFINISHED}`);
  if (!conduct.hasFailure)
    return judged('met', 'I ran it with every line that it can tell apart, and none made it crash.');
  const loop = findingOf(work, ({ code }) => code === 'loop-never-ends');
  return loop ? failedBy(loop, 'unknown') : unknown('One play went wrong in a way that I could not repeat.');
}

const MISHAPS: Partial<Record<Nonsense['gets'], string>> = {
  crash: 'crashes the game, or hangs it',
  end: 'ends the game',
  silence: 'gets no message to say that it was wrong',
};

function answersBadInput({ work }: Case): Judgement {
  const design = designOf(work);
  if (design) return designAnswers(design);
  if (work.source.kind === 'game') return judged('met', 'Roomwright reads the commands of a game file.');
  const tried = work.conduct?.nonsense ?? [];
  const last = ({ typed }: Script): string => quote(typed.at(-1) ?? '');
  const [failed] = tried.filter(({ gets }) => MISHAPS[gets]).sort((a, b) => a.typed.length - b.typed.length);
  if (failed) {
    const evidence = `Typing ${last(failed)} ${failed.typed.length > 1 ? 'at the end of these lines ' : ''}${MISHAPS[failed.gets]}.`;
    const isIt = ({ line, exception }: Finding): boolean => exception !== undefined && line === failed.line;
    const finding = failed.gets === 'crash' ? findingOf(work, isIt) : undefined;
    return { ...judged('not met', evidence, { ...finding, typed: failed.typed, rolls: failed.rolls }), finding };
  }
  const unclear = tried.find(({ gets }) => gets === 'unclear');
  if (unclear) return unknown(`I cannot tell whether ${last(unclear)} gets an answer wherever it is wrong.`, unclear);
  if (tried.length === 0)
    return neverAsks(work) ?? unknown('I found no prompt for commands that is asked again and again.');
  const lines = [...new Set(tried.map(last))];
  return judged(
    'met',
    `I typed ${listOf(lines)} during a game, ${countOf(tried.length, 'time')} in all. There was always an answer, and play went on.`,
  );
}

function designAnswers({ checklist, linesNotUnderstood, faults }: Draft): Judgement {
  const questions = checklist.filter(({ topic }) => topic === 'bad input');
  const open = questions.find(({ line }) => line === undefined);
  const [first] = questions;
  if (!first) return unknown('I found no pseudocode.');
  if (!open) return judged('met', `The design says ${listOf(questions.map(({ answer }) => quote(answer)))}.`, first);
  const code = open.part === 'move' ? 'no-invalid-direction-branch' : 'no-invalid-item-branch';
  const fault = linesNotUnderstood.length === 0 ? faults.find((each) => each.code === code) : undefined;
  return fault && !fault.message.endsWith('?') ? failedBy(fault) : unknown(open.answer);
}
