/**
 * The second pass: tells the design from the prose around it. A story may well say "if you meet the
 * dragon, you lose", and the assignment's own questions are often left in. Neither is an answer.
 */
import { PICTURE, SHAPE } from '../../documents/layout.js';
import type { Line } from './lines.js';
import { anyOf, compassPoints, masked, plainWords, unquoted, wordCount } from './words.js';

/** The two halves of the assignment. */
export type Part = 'move' | 'get';

/** A stretch of the design under one heading. */
export interface Section {
  /** What the heading says that it is about. */
  readonly part: Part | undefined;
  readonly lines: Line[];
  /** It holds a picture or shapes, so some of its logic may be in a flowchart that cannot be read. */
  hasDrawing: boolean;
}

/** No step or sentence is longer. Every later pattern works on text of this length at most, which keeps it quick. */
const LONGEST_SENTENCE = 400;
const LONGEST_HEADING = 14;

const TEMPLATE = anyOf(
  /^\[[^\]]*\]$/,
  /^(?:create|write|use|submit|review) (?:your |the |a )?(?:pseudo ?code|flow ?chart|notes)\b.{20}/,
  /\bbe sure to\b|^fill (?:out|in) (?:the|each)\b/,
  /^(?:what|how|which|why|where|when|can you|could you|does the (?:game|program))\b[^"]*\?$/,
);

/** A line to tick is the template's test of the story, and no part of it. */
const TICK_BOX = /^\W{0,8}\[[ x]{0,3}\]/i;

const DESIGN_HEADING = anyOf(
  /\bps[eu]{2}do ?-?code\b|\bflow ?chart\b/,
  /^(?:part \w+\W+|code (?:to|for) )?"?(?:mov(?:e|ing)|movement|navigat\w+)(?: between(?: the)? rooms| logic| design)"?:?$/,
  /^(?:part \w+\W+|code (?:to|for) )?"?(?:getting|taking|collecting|picking up) (?:an? |the )?(?:item|thing)s?"?:?$/,
  /^(?:part \w+\W+|code (?:to|for) )?"?get (?:an item|items)"?:?$/,
  /^(?:moving|movement|navigation|item (?:collection|pickup|logic))(?: section)?:?$/,
  /^how (?:\w+ ){1,3}(?:works|ends):?$/,
);
const STORY_HEADING = /^(?:game )?(?:story ?board|story ?line|story|theme|references|sample (?:output|run))\b/i;

/** A sentence that a story would not hold, so the design may start with it in the middle of a paragraph. */
const INSTRUCTION = anyOf(
  /^(?:ask|prompt) (?:the )?(?:player|user)\b|\b(?:program|game) (?:repeats|loops) (?:the following|until)\b/,
  /\bprogram (?:\w+ ){0,3}(?:ask|prompt)s? the (?:player|user)/,
);

/** A line that prose would not hold. The first such line starts the design, with or without a heading. */
const PLAINLY_CODE = anyOf(
  /^(?:set|let|initiali[sz]e) .{1,40}(?:=| to | as )|^[\w.[\] ]{1,30}(?:=|←|<-)[^>]/,
  /^(?:def|define|function|procedure|print|display|output|prompt|input|else|elif|end ?(?:if|while))\b/,
  /^(?:ask|tell|show) (?:the )?(?:player|user)\b|^(?:repeat|loop)\b|\bkeep doing\b/,
  INSTRUCTION,
  /^(?:if|while)\b.{0,80}(?:=|:$|\bthen$)|^while [^,.]{1,60}$|^if [^,.]{1,60}$/,
);
const SHOUTED_KEYWORD = /^(?:IF|WHILE|SET|GET|READ|ADD|CALL|CASE|SWITCH|BEGIN|ASK|SHOW|FOR|DO)\b(?!.{0,60}!)/;

/** Sorts the lines into sections of the design and sentences of the story. */
export function sortLines(lines: readonly Line[]): { sections: Section[]; story: Line[] } {
  const sections: Section[] = [];
  const story: Line[] = [];
  let section: Section | undefined;
  const open = (part: Part | undefined): Section => {
    const opened = { part, lines: [], hasDrawing: false };
    sections.push(opened);
    return opened;
  };

  for (const line of lines) {
    if (isPicture(line)) {
      if (section) section.hasDrawing = true;
      else story.push(...sentences(line));
    } else if (isHeading(line, section)) {
      section = open(partNamed(line.text));
    } else if (STORY_HEADING.test(line.text) && !/[=(]"/.test(line.text) && !isIndented(line, section)) {
      section = undefined;
      story.push(...sentences(line));
    } else if (!line.isComment) {
      const kept = sentences(line).filter(({ text }) => !TEMPLATE.test(text));
      const holdsDesign = kept.some(({ text }) => INSTRUCTION.test(text));
      for (const [at, sentence] of kept.entries()) {
        if (!section && (at === 0 || holdsDesign) && isPlainlyCode(sentence.text)) {
          section = open(undefined);
          if (heads(story.at(-1), sentence)) section.lines.push(...story.splice(-1));
        }
        if (section || !TICK_BOX.test(line.raw)) (section?.lines ?? story).push(sentence);
      }
    }
  }
  return { sections, story };
}

/** Whether a line stands for a picture, or for a shape of a drawing that was not read as a map. */
export function isPicture(line: Line | undefined): boolean {
  return line?.text === PICTURE || !!line?.text.startsWith(SHAPE);
}

/** Whether a line is one that prose would not hold. */
export function isPlainlyCode(text: string): boolean {
  return PLAINLY_CODE.test(text) || SHOUTED_KEYWORD.test(text);
}

/** Whether the last line of the story is in truth the header of a block, as a test of a direction is indented under it. */
function heads(header: Line | undefined, test: Line): boolean {
  if (!header || header.indent >= test.indent || compassPoints(test.text).length === 0) return false;
  return wordCount(header.text) <= LONGEST_HEADING && !/[.!?]$/.test(header.text);
}

/** Inside a block, "Get an item" is a step and "# Movement" a comment. */
function isIndented(line: Line, section: Section | undefined): boolean {
  const margin = section?.lines[0]?.indent;
  return margin !== undefined && line.indent > margin;
}

function isHeading(line: Line, section: Section | undefined): boolean {
  const { text } = line;
  if (text.length > LONGEST_SENTENCE || wordCount(text) > LONGEST_HEADING || /[.?]$/.test(text)) return false;
  if (/^items?$/i.test(text)) return section !== undefined && !isIndented(line, section);
  if (/^(?:get|take|pick up) items?:?$/i.test(text) && isAfterMoving(section)) return !isIndented(line, section);
  if (!DESIGN_HEADING.test(text) || /^(?:end|print|display|output|todo)\b/i.test(text)) return false;
  return !isIndented(line, section) || (!line.isComment && /do ?code|chart/i.test(text));
}

/** "Get item" is a step once a design has spoken of items. Straight after the moving half, it is the next heading. */
function isAfterMoving(section: Section | undefined): boolean {
  // Looking from the end stops at the last such step, so a file full of them is still quick to read.
  return section?.part === 'move' && !section.lines.findLast(({ text }) => /\b(?:items?|get)\b/i.test(text));
}

/** The half of the design that a file's name announces. */
export function halfOf(fileName: string): Part | undefined {
  return partNamed(fileName.replace(/.*\//, ''));
}

function partNamed(heading: string): Part | undefined {
  const words = plainWords(heading);
  const moves = /\b(?:mov(?:e|ing|ement)|navigat)/.test(words);
  const gets = /\b(?:items?|get|getting|taking|inventory)\b/.test(words);
  if (moves === gets) return undefined;
  return moves ? 'move' : 'get';
}

/** A paragraph becomes one line for each sentence. What follows a command to print is all one message. */
function sentences(line: Line): Line[] {
  const { text } = line;
  const isMessage = /^(?:print|display|output|say)\b/i.test(text) && unquoted(text) === text;
  const ends = isMessage ? [] : [...masked(text).matchAll(/(?<!\b(?:[A-Z]|Mrs?|Ms|Dr|St|e\.g|Ex))[.?!] (?=[A-Z])/g)];
  if (ends.length === 0 && text.length <= LONGEST_SENTENCE) return [line];
  const starts = [0, ...ends.map(({ index }) => index + 2)];
  return starts.map((start, at) => ({
    ...line,
    text: text.slice(start, Math.min(starts[at + 1] ?? text.length, start + LONGEST_SENTENCE)).trim(),
  }));
}

const LONGEST_ROW = 2000;
const STEP_NUMBER = /^(?:step )?\d{1,3}[.)]?$/i;
const TEST = /^(?:if|elif|else|otherwise|while)\b/i;

/** The lines, with each table row that holds steps, as a column of tests and one of actions, turned into those steps. */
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
