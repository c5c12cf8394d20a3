/** Prints a game's logic as indented pseudocode, with its room table. */

import type { Mend } from '../world/draft.js';
import type { FindingCode } from '../world/finding.js';
import { printable } from '../world/text.js';
import type { World } from '../world/world.js';
import { logicOf } from './logic/logic.js';
import type { LogicStep, Part } from './logic/steps.js';
import { glossary, roomRows, thingFacts } from './logic/tables.js';
import { oneLine, wrap } from './measure.js';
import { namesOf } from './names.js';

interface Line {
  readonly depth: number;
  readonly text: string;
  readonly prevents?: readonly FindingCode[] | undefined;
  /** Set on a row of the room table. */
  readonly room?: string;
}

const INDENT = '    ';
const WIDEST_COMMENT = 96;
const BLANK: Line = { depth: 0, text: '' };

/**
 * The whole pseudocode. Each of `mends` is listed at the top, and its number is written beside the
 * lines that make it.
 */
export function writePseudocode(world: World, mends: readonly Mend[] = []): string {
  const names = namesOf(world);
  const notes = [...thingFacts(world, names), ...glossary(world, names)].flatMap(comment);
  const lines = [
    ...comment(world.title),
    ...(mends.length > 0
      ? [BLANK, ...mends.flatMap(({ text }, index) => comment(`Change ${index + 1}: ${text}`))]
      : []),
    BLANK,
    {
      depth: 0,
      text: 'SET rooms TO {',
      prevents: ['syntax-error', 'name-spelled-differently', 'duplicate-key'],
    } as const,
    ...Array.from(roomRows(world, names), ([room, text]) => ({ depth: 1, text, room })),
    { depth: 0, text: '}' },
    ...(notes.length > 0 ? [BLANK, ...notes] : []),
    ...logicOf(world).flatMap(partLines),
  ];
  return printable(lines.map((line) => `${INDENT.repeat(line.depth)}${line.text}${marks(line, mends)}\n`).join(''));
}

function comment(text: string): Line[] {
  const lines = wrap(text, WIDEST_COMMENT, ({ length }) => length);
  return lines.map((line, index) => ({ depth: 0, text: `// ${index > 0 ? '  ' : ''}${line}`.trimEnd() }));
}

function marks({ room, prevents }: Line, mends: readonly Mend[]): string {
  const numbers = mends.flatMap(({ code, rooms }, index) => {
    const isMadeHere = (room !== undefined && rooms?.includes(room)) || (prevents?.includes(code) && !rooms?.length);
    return isMadeHere ? [index + 1] : [];
  });
  return numbers.length > 0 ? `  // <-- change ${numbers.join(', ')}` : '';
}

function partLines({ id, title, parameters = [], steps }: Part): Line[] {
  const heading = [BLANK, { depth: 0, text: `// ${oneLine(title)}` }];
  if (id === 'main') return [...heading, ...stepLines(steps, 0, true)];
  const opening = { depth: 0, text: `FUNCTION ${id}(${parameters.join(', ')})` };
  return [...heading, opening, ...stepLines(steps, 1, true), { depth: 0, text: 'END FUNCTION' }];
}

/** `isTail` says that nothing follows these steps in their function, which makes a closing RETURN needless. */
function stepLines(steps: readonly LogicStep[], depth: number, isTail: boolean): Line[] {
  const lines = steps.flatMap((step, index): Line[] => {
    const isLast = isTail && index === steps.length - 1;
    const line = (text: string, prevents = step.prevents): Line => ({ depth, text, prevents });
    switch (step.kind) {
      case 'return':
        return isLast ? [] : [line('RETURN')];
      case 'loop':
        return [line(`WHILE ${step.test}`), ...stepLines(step.steps, depth + 1, false), line('END WHILE', [])];
      case 'branch':
        return [
          ...step.arms.flatMap((arm, at) => [
            line(`${at > 0 ? 'ELSE ' : ''}IF ${arm.test} THEN`, arm.prevents),
            ...stepLines(arm.steps, depth + 1, isLast),
          ]),
          ...(step.otherwise.length > 0 ? [line('ELSE'), ...stepLines(step.otherwise, depth + 1, isLast)] : []),
          line('END IF'),
        ];
      default:
        return [line(step.text)];
    }
  });
  return lines.length > 0 ? lines : [{ depth, text: 'DO nothing' }];
}
