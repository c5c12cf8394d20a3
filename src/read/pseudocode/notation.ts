/** Learns how the student writes, so that a suggested line looks like one of their own. */
import { capitalised } from '../../world/text.js';
import { type DesignStep, doing, isTest } from './parse/steps.js';
import { roomRole } from './parse/words.js';

/** The student's words, and writers of lines in their style. */
export interface Notation {
  /** Their variables for the current room and for what was typed, and their word for the inventory. */
  readonly room: string;
  readonly command: string;
  readonly inventory: string;
  /** A keyword, in their letter case. */
  readonly keyword: (word: string) => string;
  readonly elseIf: string;
  /** A line that prints a message. */
  readonly say: (message: string) => string;
  /** A line that reads into a variable. */
  readonly read: (variable: string) => string;
  /** A line that gives a variable a value. */
  readonly set: (variable: string, value: string) => string;
}

/** The notation of a design. */
export function learnNotation(steps: readonly DesignStep[]): Notation {
  const sample = steps.find((step) => (isTest(step) || step.kind === 'loop') && step.keyword !== '')?.keyword ?? 'IF';
  const keyword = (word: string): string => casedLike(sample, word);
  const firstMatch = (candidates: readonly DesignStep[], pattern: RegExp): string | undefined =>
    candidates.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean);

  const reads = steps.filter(doing('reads'));
  const printVerb =
    firstMatch(steps.filter(doing('prints')), /^(print|display|output|show|say)\b/i) ?? keyword('print');
  const readVerb = firstMatch(reads, /^(input|read|get)\b/i) ?? keyword('input');
  const move = steps.findLast(({ assignment: it }) => it && !it.isComparison && roomRole(it.target) === 'current');
  const [, setVerb = '', operator = ' = '] = /^(set |let )?.*?( ?= ?| to )/i.exec(move?.text ?? '') ?? [];
  return {
    room: move?.assignment?.target ?? steps.find(({ room }) => room?.variable)?.room?.variable ?? 'current_room',
    command: firstMatch(reads, /^(?:input|read|get) (\w+)$/i) ?? firstMatch(reads, /^(\w+) ?=/) ?? 'command',
    inventory: firstMatch(steps.filter(doing('adds')), /\b(?:to|into) (?:the )?(\w+)\.?$/i) ?? 'inventory',
    keyword,
    elseIf: steps.find(({ kind }) => kind === 'elif')?.keyword ?? keyword('else if'),
    say: (message) => `${printVerb} ${message}`,
    read: (variable) => `${readVerb} ${variable}`,
    set: (variable, value) =>
      move ? `${setVerb}${variable}${operator}${value}` : `${keyword('set')} ${variable} = ${value}`,
  };
}

/** The line that opens a game's main loop. */
export function gameLoop({ keyword }: Notation): string {
  return `${keyword('while')} the game is not over`;
}

/** One line, one step further in. */
export function indented(line: string): string {
  return `    ${line}`;
}

/** A fix that shows lines: one follows the words at once, and several go beneath them. */
export function showing(words: string, lines: readonly string[]): string {
  return lines.length === 1 ? `${words}: ${lines[0]}` : [`${words}:`, ...lines.map(indented)].join('\n');
}

/** A fix that adds lines. */
export function addAfter(line: number, lines: readonly string[]): string {
  return showing(`After line ${line} add`, lines);
}

/** `word` in the letter case of `model`. */
export function casedLike(model: string, word: string): string {
  if (model === model.toUpperCase()) return word.toUpperCase();
  return model === model.toLowerCase() ? word.toLowerCase() : capitalised(word);
}

/** The text with its last whole `old` replaced. The last, as a name is more often the value than the variable. */
export function withLast(text: string, old: string, replacement: string): string {
  const isLetter = (at: number): boolean => /[\p{L}\p{N}]/u.test(text.charAt(at));
  let at = text.lastIndexOf(old);
  while (at > 0 && (isLetter(at - 1) || isLetter(at + old.length))) at = text.lastIndexOf(old, at - 1);
  return at < 0 ? text : text.slice(0, at) + replacement + text.slice(at + old.length);
}
