/** Finds the headers, footers and page numbers of a PDF, which are no part of what was written. */
import { commonest, type Line, startsStep, usualDrop } from './lines.js';

/** The share of a page's height, at its top and at its bottom, in which they may stand. */
const EDGE = 0.17;
const MOST_LINES = 3;

/** Distances, as multiples of the usual one between lines. */
const SET_APART = 1.25;
const FAR_APART = 4.5;

const PAGE_NUMBER =
  /^[-–\s]*(?:page )?\d{1,3}(?: ?(?:of|\/) ?\d{1,3})?[-–\s]*$|\bpage \d{1,3}(?: of \d{1,3})?$|\d \| p ?a ?g ?e$/i;

/** The lines of one page from its top down, or from its bottom up. */
type Edge = readonly Line[];

/** The lines that are furniture, and those that may be. `pages` holds the lines of each page. */
export function findFurniture(pages: readonly (readonly Line[])[]): { sure: Set<Line>; suspect: Set<Line> } {
  const all = pages.flat();
  const drop = usualDrop(all);
  const size = commonest(all.map((line) => line.size)) ?? 0;
  const tops = pages.map((lines) => lines.toSorted((a, b) => a.y - b.y));
  const bottoms = tops.map((lines) => lines.toReversed());
  const isTagged = all.some(({ paragraph = 0 }) => paragraph > 0);
  const inset = ({ y, page }: Line): number => Math.min(y, page.height - y);
  const gapAfter = (edge: Edge, at: number): number =>
    Math.abs((edge[at + 1]?.y ?? Number.POSITIVE_INFINITY) - (edge[at]?.y ?? 0));

  /** The outermost lines of an edge that pass a test, up to the last that a gap parts from the text. */
  const band = (edge: Edge, test: (line: Line, at: number) => boolean): Line[] => {
    const outer = edge.slice(0, MOST_LINES);
    const failing = outer.findIndex((line, at) => inset(line) > line.page.height * EDGE || !test(line, at));
    const passing = failing < 0 ? outer : outer.slice(0, failing);
    const isApart = (line: Line, at: number): boolean =>
      gapAfter(edge, at) > drop * SET_APART || !startsStep(line.text) || Math.abs(line.size - size) > 0.5;
    return passing.slice(0, passing.findLastIndex(isApart) + 1);
  };
  const found = (edges: readonly Edge[]): Line[] =>
    edges.flatMap((edge, number) => {
      const isRepeated = (line: Line, at: number): boolean => {
        const same = edges.filter((other) => isSameOnPage(other[at], line)).length;
        // A title page may go without. Two pages can also start or end with one step by chance.
        const isChance =
          gapAfter(edge, at) <= drop * SET_APART && same === 2 && at === 0 && /[:)}\],]$/.test(line.text);
        return same >= Math.max(2, (edges.length - 1) / 2) && !isChance && !(same === 2 && isCode(line));
      };
      const isInMargin = (line: Line, at: number): boolean => {
        const isOutOfTurn = edge[at + 1] && isDrawnAgainst(pages[number] ?? [], line, edge[at + 1] as Line);
        const isSmall = line.size < size - 0.5 && inset(line) < 45 && gapAfter(edge, at) > drop;
        const isFooter = line.y > line.page.height / 2 && edge.length > 1 && gapAfter(edge, at) > drop * FAR_APART;
        return !isCode(line) && (isSmall || isFooter || (isOutOfTurn === true && inset(line) < 60));
      };
      const isNumber = (line: Line): boolean => !isCode(line) && line.pieces.some(({ text }) => PAGE_NUMBER.test(text));
      return band(
        edge,
        (line, at) =>
          (isTagged && line.paragraph === -1) || isRepeated(line, at) || isNumber(line) || isInMargin(line, at),
      );
    });

  const [headers, footers] = [found(tops), found(bottoms)];
  const sure = new Set([...headers, ...footers]);
  // On a single page nothing repeats, and a header may look just like a title.
  const [top = []] = tops;
  const lone =
    pages.length > 1 || isTagged || headers.length > 0
      ? []
      : band(top, (line, at) => at === 0 && gapAfter(top, 0) > drop && !startsStep(line.text));
  const isHeader = (line: Line): boolean =>
    footers.length > 0 && line.size <= size + 0.5 && !/do ?code|story/i.test(line.text) && !isCode(line);
  for (const line of lone.filter(isHeader)) sure.add(line);
  return { sure, suspect: new Set(lone) };
}

/** What no header says: a bare keyword, or a line that ends as code does. */
function isCode({ text }: Line): boolean {
  return /^(?:else|end ?\w*|break|continue|pass|return|stop)$|^#|[:{}[\]'"”’,]$|\w\(.*\)$| = /i.test(text);
}

function isSameOnPage(other: Line | undefined, line: Line): boolean {
  const masked = ({ text }: Line): string => text.replace(/\d+/g, '0');
  return other !== undefined && Math.abs(other.y - line.y) < 1 && masked(other) === masked(line);
}

/** Whether the upper of two lines is drawn after the lower. Text is drawn from the top down, but furniture in a turn of its own. */
function isDrawnAgainst(drawn: readonly Line[], a: Line, b: Line): boolean {
  return drawn.indexOf(a) < drawn.indexOf(b) !== a.y < b.y;
}
