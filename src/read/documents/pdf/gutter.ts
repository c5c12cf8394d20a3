/** Takes away the line numbers that an editor prints beside code. */
import { gatherLines, type Line } from './lines.js';

const FEWEST_NUMBERS = 5;
/** The other lines are the wrapped ends of numbered ones. */
const SHARE_NUMBERED = 0.6;

/** The lines without their numbers, if they have them. A line with no number then belongs to the paragraph above. */
export function withoutGutter(lines: readonly Line[]): readonly Line[] {
  const numbers = lines.map(({ words }) => Number(/^(\d{1,4}) *$/.exec(words[0]?.text ?? '')?.[1]));
  const given = numbers.filter(Number.isInteger);
  const counted = given.filter((number, at) => number === (given[at - 1] ?? 0) + 1).length;
  const isTable = lines.filter(({ pieces }) => pieces.length > 2).length > lines.length / 2;
  // Steps that refer to one another need their numbers.
  const isCited = lines.some(
    ({ text }) => /\b(?:to|from|step|line) \d+\b.?$/i.test(text) && /\b(?:go ?to|step|line)\b/i.test(text),
  );
  if (counted < Math.max(FEWEST_NUMBERS, lines.length * SHARE_NUMBERED) || isTable || isCited) return lines;

  let paragraph = 0;
  return lines.flatMap((line, at) => {
    const isNumbered = Number.isInteger(numbers[at]) && (paragraph === 0 || numbers[at] === paragraph + 1);
    if (isNumbered) paragraph = numbers[at] ?? 0;
    return gatherLines(line.page, line.words.slice(isNumbered ? 1 : 0)).map((bare) => ({ ...bare, paragraph }));
  });
}
