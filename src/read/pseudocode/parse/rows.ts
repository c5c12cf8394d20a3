/** Takes steps out of a table's rows. Some students lay out their design with a column for tests and one for actions. */
import type { Line } from './lines.js';
import { isPlainlyCode } from './sections.js';

const LONGEST_ROW = 2000;
const STEP_NUMBER = /^(?:step )?\d{1,3}[.)]?$/i;
const TEST = /^(?:if|elif|else|otherwise|while)\b/i;

/** The lines, with each row that holds steps turned into those steps. Any other row stays as it is. */
export function unfoldRows(lines: readonly Line[]): Line[] {
  return lines.flatMap((line) => {
    if (!line.text.startsWith('|') || line.text.length > LONGEST_ROW) return line;
    const cells = line.text.split('|').flatMap((cell) => cell.trim() || []);
    const steps = cells.filter((cell) => !STEP_NUMBER.test(cell));
    const [first = '', ...rest] = steps;
    if (steps.length === cells.length && !steps.some(isPlainlyCode)) return line;
    const texts = TEST.test(first) && rest.length > 0 ? [`${first}: ${rest.join('; ')}`] : steps;
    return texts.map((text) => ({ ...line, text, spaced: text }));
  });
}
