/** Joins the holes of a program's map to what its run has shown. The map says more of the cause, and the run says what is so. */
import { type Finding, type FindingCode, flatFindings } from '../../world/finding.js';
import type { DraftReport } from '../draft/index.js';
import type { ProgramMap } from './map/index.js';
import type { ProgramProof } from './prove.js';

const ABOUT_WINNING: readonly FindingCode[] = ['unwinnable', 'count-mismatch', 'no-win-condition'];
const ABOUT_BEING_STUCK: readonly FindingCode[] = ['soft-lock', 'no-way-out'];
/** These are plain to see in the table of rooms. */
const ABOUT_SPELLING: readonly FindingCode[] = ['duplicate-key', 'undefined-room', 'bad-direction-key'];

/** The findings of both. One of the map's that the run refutes is dropped, and an error that it does not bear out becomes a warning. */
export function merged(
  map: DraftReport & Pick<ProgramMap, 'met'>,
  own: readonly Finding[],
  proof: ProgramProof,
  winnable: boolean | null,
): Finding[] {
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
  const isRefuted = ({ code, room, item }: Finding): boolean =>
    (code.startsWith('unreachable-') && map.met?.has(item ?? room ?? '') === true) ||
    (ABOUT_WINNING.includes(code) && winnable === true) ||
    (code === 'unwinnable' && winnable === null && proof.isComplete) ||
    (ABOUT_BEING_STUCK.includes(code) && proof.isComplete && winnable === true && !proof.canLoseWin) ||
    (code === 'input-outside-loop' && own.some((each) => each.code === 'loop-never-ends'));
  const isBorneOut = ({ code }: Finding): boolean =>
    (winnable === false && map.winnable === false) ||
    (code === 'comparison-as-assignment' && winnable === false) ||
    (ABOUT_BEING_STUCK.includes(code) && isStuck) ||
    (ABOUT_SPELLING.includes(code) && winnable !== true) ||
    (code === 'no-win-condition' && proof.endings.every(({ kind }) => kind === 'quit'));

  const checked = (finding: Finding): Finding[] => {
    const { code, exit, replay } = finding;
    const consequences = finding.consequences.flatMap(checked);
    if (isRefuted(finding)) return consequences;
    const crash =
      code === 'undefined-room'
        ? take((each) => each.exception === 'KeyError' && endsOn(each, exit?.direction))
        : undefined;
    const severity = finding.severity === 'error' && !crash && !isBorneOut(finding) ? 'warning' : finding.severity;
    const trap =
      code === 'soft-lock'
        ? flatFindings(own).find((each) => each.code === code && endsOn(each, replay?.at(-1)))
        : undefined;
    if (trap && severity === 'error') take((each) => each.code === code);
    const script = { ...(trap?.typed && { typed: trap.typed }), ...(trap?.rolls && { rolls: trap.rolls }) };
    return [
      {
        ...finding,
        severity,
        ...script,
        consequences: [...(crash ? [{ ...crash, severity: 'error' as const }] : []), ...consequences],
      },
    ];
  };
  const kept = map.findings.flatMap(checked);

  // What the map or a crash says of why the game cannot be won is more use than that it cannot.
  const unwon = take(({ code }) => code === 'unwinnable');
  if (!unwon || flatFindings(kept).some(({ code, severity }) => ABOUT_WINNING.includes(code) && severity === 'error'))
    return [...kept, ...left];
  const crash = take(({ exception, severity }) => exception !== undefined && severity === 'error');
  return [...kept, ...left, crash ? { ...crash, consequences: [unwon] } : unwon];
}

/** Whether the last line that a finding types ends with the last word of a command. */
function endsOn({ typed }: Finding, command = '\n'): boolean {
  return (
    typed
      ?.at(-1)
      ?.toLowerCase()
      .endsWith(command.toLowerCase().split(' ').at(-1) as string) === true
  );
}
