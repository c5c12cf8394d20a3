/** Works out how Word shows a paragraph: its indents and its automatic number, which are not in its text. */
import { attribute, descend, elements, numberIn, type XmlElement } from './xml.js';

/** How one paragraph starts. Indents are in points. */
export interface ParagraphFormat {
  readonly firstIndent: number;
  /** The indent of each line after a soft break. */
  readonly indent: number;
  /** "2. ", "• " or nothing. */
  readonly marker: string;
}

const TWIPS_PER_POINT = 20;
const LIST_LEVELS = 9;
/** Styles are based on other styles, and a damaged file may base one on itself. */
const LONGEST_STYLE_CHAIN = 10;

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x'];

/**
 * Returns a function to call with the properties (`pPr`) of each paragraph, in order: it counts
 * the paragraphs of each list as it goes.
 */
export function paragraphFormats(
  stylesPart: XmlElement | undefined,
  numberingPart: XmlElement | undefined,
): (properties: XmlElement | undefined) => ParagraphFormat {
  const styles = indexBy(elements(descend(stylesPart, 'styles'), 'style'), 'styleId');
  const lists = listLevels(descend(numberingPart, 'numbering'));
  const counts = new Map<string, number[]>();

  return (own) => {
    const inherited = styleChain(styles, setting(own, 'pStyle'));
    const membership = [own, ...inherited].map((each) => descend(each, 'numPr')).find(Boolean);
    const list = setting(membership, 'numId') ?? '';
    const depth = numberIn(descend(membership, 'ilvl'), 'val') ?? 0;
    const levels = lists.get(list) ?? [];
    const indents = measureIndents([own, descend(levels[depth], 'pPr'), ...inherited]);
    if (!levels[depth]) return { ...indents, marker: '' };

    const count = (counts.get(list) ?? []).slice(0, depth + 1);
    count[depth] = (count[depth] ?? 0) + 1;
    counts.set(list, count);
    return { ...indents, marker: marker(levels, depth, count) };
  };
}

function setting(parent: XmlElement | undefined, name: string): string | undefined {
  return attribute(descend(parent, name), 'val');
}

function indexBy(all: readonly XmlElement[], key: string): Map<string | undefined, XmlElement> {
  return new Map(all.map((element) => [attribute(element, key), element]));
}

/** The definition of each level of each list, by the list's number. */
function listLevels(numbering: XmlElement | undefined): Map<string | undefined, XmlElement[]> {
  const definitions = new Map(
    elements(numbering, 'abstractNum').map((each) => [
      attribute(each, 'abstractNumId'),
      elements(each, 'lvl').slice(0, LIST_LEVELS),
    ]),
  );
  return new Map(
    elements(numbering, 'num').map((list) => [
      attribute(list, 'numId'),
      definitions.get(setting(list, 'abstractNumId')) ?? [],
    ]),
  );
}

function styleChain(styles: ReadonlyMap<string | undefined, XmlElement>, id: string | undefined) {
  const chain: (XmlElement | undefined)[] = [];
  let style = id === undefined ? undefined : styles.get(id);
  while (style && chain.length < LONGEST_STYLE_CHAIN) {
    chain.push(descend(style, 'pPr'));
    style = styles.get(setting(style, 'basedOn') ?? '');
  }
  return chain;
}

/** Each measure comes from the first of `sources` that gives it. */
function measureIndents(sources: readonly (XmlElement | undefined)[]): Omit<ParagraphFormat, 'marker'> {
  const indents = sources.map((each) => descend(each, 'ind'));
  const first = (measure: (indent: XmlElement | undefined) => number | undefined): number =>
    (indents.map(measure).find((twips) => twips !== undefined) ?? 0) / TWIPS_PER_POINT;
  const indent = first((each) => numberIn(each, 'left') ?? numberIn(each, 'start'));
  const offset = first((each) => {
    const hanging = numberIn(each, 'hanging');
    return hanging === undefined ? numberIn(each, 'firstLine') : -hanging;
  });
  return { indent, firstIndent: indent + offset };
}

/** Fills in a level's pattern, where "%1.%2" stands for the counts of the first two levels. */
function marker(levels: readonly XmlElement[], depth: number, count: readonly number[]): string {
  if (setting(levels[depth], 'numFmt') === 'bullet') return '• ';
  const pattern = (setting(levels[depth], 'lvlText') ?? '').slice(0, 40);
  const text = pattern.replace(/%([1-9])/g, (_, digit: string) => {
    const level = levels[Number(digit) - 1];
    const start = numberIn(descend(level, 'start'), 'val') ?? 1;
    return numeral(start + (count[Number(digit) - 1] ?? 1) - 1, setting(level, 'numFmt') ?? 'decimal');
  });
  return text && `${text} `;
}

function numeral(value: number, format: string): string {
  const letter = format.endsWith('Letter') ? 'abcdefghijklmnopqrstuvwxyz'[(value - 1) % 26] : undefined;
  const text = letter ?? (format.endsWith('Roman') ? ROMAN[value - 1] : undefined) ?? String(value);
  return format.startsWith('upper') ? text.toUpperCase() : text;
}
