/**
 * The fourth pass: works out which steps are inside which. Three kinds of evidence are used, the
 * best first: END lines, when every block has one; indentation, which may be ragged; and, where
 * there is neither, what the steps say.
 */
import { inputError } from '../../../world/source.js';
import type { Section } from './sections.js';
import { type Kind, readStatements, type Statement } from './statements.js';
import { ancestors, type DesignStep, isTest, type Meant, withMeanings } from './steps.js';
import { type Names, namesOf, onlyNameIn } from './words.js';

const MAX_DEPTH = 50;
/** Where a block is not indented, a line that starts this far off is level with it. */
const STRAY_SPACES = 1;

/** How many steps, such as a prompt, may stand between a room's header and its first test. */
const MOST_BEFORE_TEST = 6;

const SWITCH = /^(?:switch|case|select)/i;

/** A block that later steps may still join. */
interface Open {
  readonly step: DesignStep;
  readonly closesBy: 'end' | 'indent' | 'line' | 'guess';
  /** How far in its first line of body starts. */
  readonly bodyIndent: number;
}

/** All the steps of the design, in order, each linked to the block that holds it. */
export function readSteps(sections: readonly Section[]): DesignStep[] {
  const steps: DesignStep[] = [];
  const meant = sections.map((section) => ({ section, statements: withMeanings(readStatements(section.lines)) }));
  const moves = meant.flatMap(({ statements }) => statements.filter(({ does }) => does.has('moves')));
  const rooms = namesOf(moves.flatMap(({ name }) => (name ? { name } : [])));
  for (const { section, statements } of meant) nest(withRoomHeaders(statements, rooms), section, steps);
  return steps;
}

/**
 * A line heads a room's block, however it is worded, if it names a room that moves lead to and has a test of a
 * direction indented under it: "START at Pier", "While standing on the Pier".
 */
function withRoomHeaders(statements: readonly Meant[], rooms: Names): Meant[] {
  return statements.map((header, at) => {
    const { kind, line, text } = header;
    if (header.room || header.directions[0] || header.isNegative || kind === 'function' || kind === 'end')
      return header;
    const following = statements.slice(at + 1, at + 1 + MOST_BEFORE_TEST);
    const test = following.find((each) => each.kind !== 'action' || each.line.indent <= line.indent);
    const isHeader = test?.kind === 'if' && test.directions[0] && !test.room && test.line.indent > line.indent;
    const name = isHeader && !header.does.has('reads') && !header.isInline && onlyNameIn(text, rooms)?.name;
    if (!name) return header;
    return {
      ...header,
      kind: kind === 'action' ? 'label' : kind,
      room: { name, variable: undefined, isNegated: false },
    };
  });
}

/** The kind of block that a statement opens or ends. */
function family({ kind, text }: Statement): Kind {
  if (kind !== 'end') return kind === 'elif' || kind === 'else' ? 'if' : kind;
  if (/^(?:if|else)/i.test(text) || SWITCH.test(text)) return 'if';
  return /^(?:function|procedure|def|sub)/i.test(text) ? 'function' : 'loop';
}

/** The kinds of block that the student closes with an END every time. */
function endedFamilies(statements: readonly Statement[]): Set<Kind> {
  const isOneLiner = (at: number): boolean => statements[at + 1]?.isInline === true;
  return new Set(
    (['if', 'loop', 'function'] as const).filter((kind) => {
      const opened = statements.filter((each, at) => each.kind === kind && !isOneLiner(at)).length;
      // A SWITCH has one END for all its cases, which upsets the count.
      if (kind === 'if' && statements.some((each) => each.kind === 'end' && SWITCH.test(each.text))) return false;
      return opened > 0 && opened === statements.filter((each) => each.kind === 'end' && family(each) === kind).length;
    }),
  );
}

function nest(statements: readonly Meant[], section: Section, steps: DesignStep[]): void {
  const ended = endedFamilies(statements);
  const open: Open[] = [];
  /** The branches that an ELSE could still continue, innermost last. */
  let undecided: DesignStep[] = [];

  for (const [at, statement] of statements.entries()) {
    const isAlternative = statement.kind === 'elif' || statement.kind === 'else';
    const partner = isAlternative ? partnerOf(statement, undecided, open, ended.has('if')) : undefined;
    if (statement.kind === 'end') closeAtEnd(statement, open, ended);
    else if (partner) open.length = open.findIndex(({ step }) => step === partner.parent) + 1;
    else while (isClosedBy(open, statement)) open.pop();

    const parent = partner ? partner.parent : open.at(-1)?.step;
    const closing = closingOf(statement, statements, at, ended);
    const branches = partner?.branches ?? [];
    const isFirm = closing.closesBy !== 'guess';
    const step: DesignStep = { index: steps.length, section, parent, children: [], branches, isFirm, ...statement };
    steps.push(step);
    parent?.children.push(step);

    undecided = stillUndecided(undecided, step);
    if (step.kind === 'action' || step.kind === 'end') continue;
    branches.push(step);
    if (open.push({ step, ...closing }) > MAX_DEPTH) {
      throw inputError(`blocks nest deeper than the limit of ${MAX_DEPTH}`, 'close each block that ends', step.line.at);
    }
  }
}

/** A decision is settled once its block is left, or once another IF, an ELSE or an END IF follows it there. */
function stillUndecided(undecided: readonly DesignStep[], step: DesignStep): DesignStep[] {
  const holders = ancestors(step);
  const isInReach = ({ parent }: DesignStep): boolean => !parent || holders.includes(parent);
  const isSettled = ({ parent }: DesignStep): boolean => parent === step.parent && family(step) === 'if';
  const kept = undecided.filter((branch) => isInReach(branch) && !isSettled(branch));
  return isTest(step) ? [...kept, step] : kept;
}

function closingOf(header: Statement, all: readonly Statement[], at: number, ended: Set<Kind>): Omit<Open, 'step'> {
  let next = at + 1;
  while (header.kind !== 'action' && all[next]?.isInline) next++;
  const bodyIndent = all[next]?.line.indent ?? 0;
  const isOneLiner = next > at + 1;
  if (ended.has(family(header)) && !(isOneLiner && header.kind === family(header)))
    return { closesBy: 'end', bodyIndent };
  if (bodyIndent > header.line.indent) return { closesBy: 'indent', bodyIndent };
  return { closesBy: isOneLiner && header.kind !== 'loop' ? 'line' : 'guess', bodyIndent };
}

function closeAtEnd(end: Statement, open: Open[], ended: Set<Kind>): void {
  const kind = family(end);
  const matches = ({ step, closesBy }: Open): boolean => {
    if (family(step) !== kind) return false;
    if (ended.has(kind)) return closesBy === 'end';
    return closesBy !== 'indent' || step.line.indent <= end.line.indent + 1;
  };
  const at = open.findLastIndex(matches);
  if (at >= 0) open.length = at;
}

/** The branch that an ELSE or ELSE IF continues. */
function partnerOf(alternative: Meant, undecided: readonly DesignStep[], open: readonly Open[], hasEnds: boolean) {
  const innermost = undecided.at(-1);
  if (alternative.isInline) return innermost;
  if (hasEnds) {
    const ended = open.findLast(({ step, closesBy }) => closesBy === 'end' && family(step) === 'if')?.step;
    const isNearer =
      innermost?.line.indent === alternative.line.indent && ended?.line.indent !== alternative.line.indent;
    const isOneLiner = innermost?.children[0]?.isInline && isNearer;
    if (ended && isTest(ended) && !isOneLiner) return ended;
  }
  // "ELSE IF room is…" continues the test of the room, however it is indented.
  const alike = undecided.filter(({ room }) => Boolean(room) === Boolean(alternative.room));
  const candidates = alternative.kind === 'elif' && alike.length > 0 ? alike : undecided;
  const distance = (branch: DesignStep): number => Math.abs(branch.line.indent - alternative.line.indent);
  return candidates.reduce<DesignStep | undefined>(
    (best, it) => (best && distance(best) < distance(it) ? best : it),
    undefined,
  );
}

/** Whether `next` lies outside the innermost open block. */
function isClosedBy(open: readonly Open[], next: Meant): boolean {
  const block = open.at(-1);
  if (!block || next.isInline) return false;
  const { step, closesBy, bodyIndent } = block;
  const { indent } = step.line;
  if (closesBy === 'end') return false;
  if (closesBy === 'line') return true;
  if (next.kind === 'function' && open.some((each) => each.step.kind === 'function')) return true;
  // With ragged indentation, a line belongs to whichever it is nearer: the header or the body.
  if (closesBy === 'indent') return next.line.indent <= (indent + bodyIndent) / 2 && next.line.indent < bodyIndent;
  // A header that strays to the right of its own body still holds it.
  const margin = Math.min(indent, bodyIndent);
  if (Math.abs(next.line.indent - margin) > STRAY_SPACES) return next.line.indent < margin;
  return guessedBlocks(open).some((guessed) => endsGuess(guessed, next));
}

/** The innermost open blocks, as far out as their ends are guesses. */
function guessedBlocks(open: readonly Open[]): DesignStep[] {
  return open.slice(open.findLastIndex(({ closesBy }) => closesBy !== 'guess') + 1).map(({ step }) => step);
}

/** With no indentation to go by, a block lasts until the next one of its own sort. */
function endsGuess(block: DesignStep, next: Meant): boolean {
  const isRoomBlock = ({ room, directions }: Meant): boolean => room?.isNegated === false && directions.length === 0;
  if (next.kind === 'action') return false;
  if (next.kind === 'function') return true;
  if (block.kind === 'function') return false;
  if (block.kind === 'label') return next.kind === 'label';
  if (isRoomBlock(block)) return next.room !== undefined || (block.children.at(-1)?.kind === 'else' && isGeneral(next));
  if (block.kind === 'loop') return next.kind === 'loop' && !next.room && !next.isNegative && block.children.length > 0;
  const isUnfinished = block.children.length === 0 || (next.kind === 'if' && isBroader(block, next));
  return !isUnfinished && block.children.some(({ kind }) => kind === 'action');
}

/** A count of the items, or a test for any item, is for all the rooms and not just the last one. */
function isGeneral({ kind, count, about, directions }: Meant): boolean {
  return kind === 'if' && directions.length === 0 && (count !== undefined || about.has('item'));
}

/** "If the command is get" goes on to hold "if the item is here", even after an action between them. */
function isBroader(block: DesignStep, next: Meant): boolean {
  const hasResult = block.children.some(({ does }) => does.size > 0 && !does.has('routine') && !does.has('reads'));
  return block.kind !== 'else' && !hasResult && !next.room;
}
