/** Marks findings on a map. Each gets a number, which stands where the hole is and again in the legend. */
import { type Finding, type FindingCode, flatFindings, GAME_CODES } from '../../world/finding.js';
import { capitalised } from '../../world/text.js';
import type { Box, Note } from './plan.js';
import { addNote, type Sketch } from './sketch.js';

/** What is written beside a hole's number in a box. */
const CAPTIONS: Partial<Record<FindingCode, string>> = {
  'no-way-out': 'no way out',
  'soft-lock': 'win lost here',
  'bad-luck': 'bad luck here',
  'undefined-room': 'not defined',
  'unreachable-room': 'out of reach',
  'unreachable-item': 'item out of reach',
  'count-mismatch': 'too few items',
  'no-win-condition': 'no win',
  unwinnable: 'cannot win',
};

/** Notes, and faults in a draft's code, have no place on a map. */
function isShown({ code, severity }: Finding): boolean {
  return code in GAME_CODES && severity !== 'note';
}

/** The findings that a map numbers, in order: the first is `!1`. Their consequences share their numbers. */
export function numberedHoles(findings: readonly Finding[]): Finding[] {
  return findings.flatMap((finding) => (isShown(finding) ? [finding] : numberedHoles(finding.consequences)));
}

/** Gives a hole its number, where that must agree with a list beside the map. */
export type Numbering = (cause: Finding, index: number) => number;

/** Marks the errors and warnings that are about the game. */
export function markHoles(
  sketch: Sketch,
  findings: readonly Finding[],
  numberOf: Numbering = (_, index) => index + 1,
): void {
  for (const [index, cause] of numberedHoles(findings).entries()) {
    const sign = `!${numberOf(cause, index)}`;
    const traps = new Set<Box>();
    for (const finding of flatFindings([cause]).filter(isShown)) mark(sketch, finding, sign, traps);
    sketch.legend.push({ text: `${sign} ${capitalised(cause.message)}.`, tone: 'hole' });
    // A fix of several lines is code, which would lose its layout here.
    const fix = cause.fix?.includes('\n') ? undefined : cause.fix;
    if (fix) sketch.legend.push({ text: `fix: ${fix}`, tone: 'plain', isIndented: true });
  }
  for (const box of sketch.boxes.values()) {
    if (box.frame === 'undefined' && box.notes.length === 0) box.notes.push({ text: 'not defined', tone: 'hole' });
  }
}

/** `traps` gathers the boxes that have no way out, of which it need not also be said that they have no way back. */
function mark(sketch: Sketch, finding: Finding, sign: string, traps: Set<Box>): void {
  const { code } = finding;
  const note = (text: string): Note => ({ text, tone: 'hole', sign: '!' });
  const exit = finding.exit && sketch.exit(finding.exit.room, finding.exit.direction);
  if (exit) exit.link.tone = 'hole';
  if (exit && code !== 'undefined-room') addNote(exit.end.marks, note(sign));

  const farEnd = exit && (exit.end === exit.link.from ? exit.link.to : exit.link.from);
  const beyond = farEnd && sketch.boxes.get(farEnd.room);
  if (code === 'one-way-exit' && beyond && !traps.has(beyond)) addNote(beyond.notes, note(`${sign} no way back`));
  if (exit && code !== 'no-way-out' && code !== 'undefined-room') return;

  const box = code === 'undefined-room' && beyond ? beyond : boxOf(sketch, finding);
  if (!box) return;
  addNote(box.notes, note(`${sign} ${CAPTIONS[code] ?? code}`));
  if (code === 'no-way-out') traps.add(box);
  if (box.frame !== 'undefined') box.frame = 'hole';
}

function boxOf({ boxes, names }: Sketch, { room, item }: Finding): Box | undefined {
  const id = room ?? (item === undefined ? undefined : names.thing(item)?.place);
  return id === undefined ? undefined : boxes.get(id);
}
