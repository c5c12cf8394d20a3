/** What the styles and lists of a Word document do to its text: indents, automatic numbers, and hiding. */
import { attribute, descend, elements, numberIn, pointsIn, type XmlElement } from './archive.js';
import { numeral } from './layout.js';
import { LONGEST_STYLE_CHAIN } from './limits.js';

/** How one paragraph starts. Indents are in points. */
export interface ParagraphFormat {
  readonly firstIndent: number;
  /** The indent of each line after a soft break. */
  readonly indent: number;
  /** "2. ", "• " or nothing. */
  readonly marker: string;
}

const LIST_LEVELS = 9;
const NUMERALS = new Map<string | undefined, string>([
  ['lowerLetter', 'a'],
  ['upperLetter', 'A'],
  ['lowerRoman', 'i'],
  ['upperRoman', 'I'],
]);

/** Answers for the properties of a paragraph (`pPr`) or of a run of text (`rPr`). */
export interface Formats {
  /** Call it for each paragraph in order: it counts the paragraphs of each list as it goes. */
  startOf(paragraph: XmlElement | undefined): ParagraphFormat;
  isHidden(run: XmlElement | undefined, paragraph: XmlElement | undefined): boolean;
}

/** The formats of a document with these two parts. */
export function formatsOf(stylesPart: XmlElement | undefined, numberingPart: XmlElement | undefined): Formats {
  const all = elements(descend(stylesPart, 'styles'), 'style');
  const styles = indexBy(all, 'styleId');
  const usual = all.find(
    (style) => attribute(style, 'type') === 'paragraph' && isOn(attribute(style, 'default') ?? '0'),
  );
  const defaults = descend(stylesPart, 'styles', 'docDefaults', 'pPrDefault', 'pPr');
  const resolved = new Map([...styles].map(([id, style]) => [id, resolveStyle(styles, style)]));
  const styleOf = (paragraph: XmlElement | undefined): Style | undefined =>
    resolved.get(setting(paragraph, 'pStyle') ?? attribute(usual, 'styleId') ?? '');
  const lists = listLevels(descend(numberingPart, 'numbering'));
  const counts = new Map<string, number[]>();

  return {
    isHidden: (run, paragraph) =>
      hides(run) ?? resolved.get(setting(run, 'rStyle') ?? '')?.isHidden ?? styleOf(paragraph)?.isHidden ?? false,
    startOf(own) {
      const inherited = styleOf(own)?.paragraphs ?? [];
      const memberships = [own, ...inherited].map((each) => descend(each, 'numPr'));
      const list = memberships.map((each) => setting(each, 'numId')).find(Boolean) ?? '';
      const depth = numberIn(descend(memberships.find(Boolean), 'ilvl'), 'val') ?? 0;
      const levels = lists.get(list) ?? [];
      // A style that makes a list may indent it otherwise than the list does.
      const [level, maker] = [descend(levels[depth], 'pPr'), memberships.findIndex(Boolean)];
      const indents = measureIndents([own, ...inherited.toSpliced(Math.max(0, maker), 0, level), defaults]);
      if (!levels[depth]) return { ...indents, marker: '' };

      const count = (counts.get(list) ?? []).slice(0, depth + 1);
      count[depth] = (count[depth] ?? 0) + 1;
      counts.set(list, count);
      return { ...indents, marker: marker(levels, depth, count) };
    },
  };
}

/** A style's paragraph properties and then those of the styles that it is based on, and whether they hide its text. */
interface Style {
  readonly paragraphs: readonly (XmlElement | undefined)[];
  readonly isHidden: boolean | undefined;
}

function resolveStyle(styles: ReadonlyMap<string | undefined, XmlElement>, style: XmlElement): Style {
  const chain: XmlElement[] = [];
  for (let next: XmlElement | undefined = style; next && chain.length < LONGEST_STYLE_CHAIN; ) {
    chain.push(next);
    next = styles.get(setting(next, 'basedOn') ?? '');
  }
  return {
    paragraphs: chain.map((each) => descend(each, 'pPr')),
    isHidden: chain.map((each) => hides(descend(each, 'rPr'))).find((said) => said !== undefined),
  };
}

/** Undefined if these properties of a run do not say. */
function hides(run: XmlElement | undefined): boolean | undefined {
  const vanish = descend(run, 'vanish');
  return vanish && isOn(attribute(vanish, 'val') ?? '1');
}

function isOn(value: string): boolean {
  return !['0', 'false', 'off'].includes(value);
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

/** Each measure comes from the first of `sources` that gives it. */
function measureIndents(sources: readonly (XmlElement | undefined)[]): Omit<ParagraphFormat, 'marker'> {
  const indents = sources.map((each) => descend(each, 'ind'));
  const first = (measure: (indent: XmlElement | undefined) => number | undefined): number =>
    indents.map(measure).find((points) => points !== undefined) ?? 0;
  const indent = first((each) => pointsIn(each, 'left') ?? pointsIn(each, 'start'));
  const offset = first((each) => {
    const hanging = pointsIn(each, 'hanging');
    return hanging === undefined ? pointsIn(each, 'firstLine') : -hanging;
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
    return numeral(start + (count[Number(digit) - 1] ?? 1) - 1, NUMERALS.get(setting(level, 'numFmt')) ?? '1');
  });
  return text && `${text} `;
}
