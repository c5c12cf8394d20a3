/** Rewrites the many ways of saying a thing as the few that the statement pass knows. */
import type { Line } from './lines.js';
import { masked } from './words.js';

const LONGEST_JOIN = 400;

const RUN_TOGETHER = /(?<=[a-z)"]) (?<! (?:and|or|to|the|then) )(?=(?:IF|DISPLAY|PRINT|OUTPUT|GET|SET|REMOVE) |ELSE$)/g;

/** A word that gives a step's order, or the kind of flowchart box that it would be. */
const LEAD_IN = /^(?:first|then|next|finally|now)[,:]? (?!room\b|=)|^(?:process|decision): /i;

const NARRATOR =
  /^(?:to [\w ]{3,40}, )?(?:(?:the |my )?(?:program|game|system|code|computer|I|we)|(?:the|my|this) function) (?:(?:will|should|would|then|first|also|needs? to) ){0,3}/i;
const NARRATED_VERB =
  /^(ask|prompt|print|display|output|show|tell|check|add|remove|move|update|set|read|repeat|loop|call)s?\b/i;

/** Drops the words that only give the order, and turns the braces of C into the words that they stand for. */
export function plainStatement(text: string): string {
  const plain = text.replace(LEAD_IN, '').replace(/;$/, '');
  if (!/^\}|^(?:if|else|while|do|function|switch)\b.*\{/i.test(plain)) return plain;
  const mask = masked(plain);
  const worded = plain.replace(/[{}]/g, (brace, at: number) => (mask[at] !== brace ? brace : brace === '{' ? ':' : ''));
  return worded.replace(/ +:/g, ':').trim();
}

/** "The program then asks the player" becomes "ask the player". */
export function imperative(text: string): string {
  const narrator = NARRATOR.exec(text)?.[0] ?? '';
  const rest = text.slice(narrator.length);
  const isNarrated = NARRATED_VERB.test(rest) && (narrator !== '' || /^[a-z]+s (?![=(]|is\b)/.test(rest));
  return isNarrated ? rest.replace(NARRATED_VERB, '$1') : text;
}

/** Text pasted from a PDF runs statements together. A keyword in capitals shows where the next one starts. */
export function separateStatements(line: Line): Line[] {
  const { text } = line;
  if (!/[a-z)"] [A-Z]{2}/.test(text)) return [line];
  const marks = /^(?:if|else|elif|case)\b/i.test(text) ? / (?=ELSE$)/g : RUN_TOGETHER;
  const starts = [0, ...[...masked(text).matchAll(marks)].map(({ index }) => index + 1)];
  return starts.map((start, at) => ({ ...line, text: text.slice(start, starts[at + 1]).trim() }));
}

/** Joins a statement that runs over several lines. It keeps the place of the first. */
export function joinContinuations(lines: readonly Line[]): Line[] {
  const joined: Line[] = [];
  for (const line of lines) {
    const above = joined.at(-1);
    if (above && above.text.length + line.text.length < LONGEST_JOIN && continues(above.text, line.text)) {
      joined[joined.length - 1] = { ...above, text: `${above.text} ${line.text}` };
    } else joined.push(line);
  }
  return joined;
}

function continues(above: string, text: string): boolean {
  if (/^(?:and|or)\b(?! (?:if|else)\b)|^\+/i.test(text)) return true;
  if (/^(?:if|else|elif|while|end)/i.test(text)) return false;
  if (/(?:\b(?:and|or)|\+)$/i.test(above) || (/,$/.test(above) && /^[a-z]/.test(text) && !/[{:=]/.test(above)))
    return true;
  const hasOpenQuote = (each: string): boolean => each.split('"').length % 2 === 0;
  const isBareCommand = /^(?:print|display|output|prompt)(?: (?:the )?(?:player|user|message))?:?$/i.test(above);
  return (hasOpenQuote(above) && hasOpenQuote(text) && text.endsWith('"')) || (isBareCommand && text.startsWith('"'));
}

const SWITCH = /^(?:switch|match|select case|case of)(?: on)? ?\(?([\w .]{1,40})\)?:?$|^case ([\w .]{1,40}) of:?$/i;
/** Under `CASE room OF`, a case is only its value and a colon. */
const CASE = /^case (?!default)(.+)|^((?:"[^"]+"|'[^']+'|north|south|east|west) ?:.*)/i;

/** Rewrites SWITCH and its CASEs as the IF and ELSE IFs that they amount to. */
export function caseReader(): (text: string) => string {
  let subject = '';
  let roomSubject = '';
  let isFirst = false;
  return (text) => {
    const chosen = SWITCH.exec(text)?.slice(1).find(Boolean);
    if (chosen) {
      [subject, isFirst] = [chosen, true];
      roomSubject = /room|location|position/i.test(chosen) ? chosen : roomSubject;
      return '';
    }
    const value = subject && CASE.exec(text)?.slice(1).find(Boolean);
    if (!value) return text;
    const keyword = isFirst ? 'if' : 'elif';
    isFirst = false;
    const isCommand = /^["']?(?:go|get|take|north|south|east|west|exit|quit)\b/i.test(value);
    return `${keyword} ${isCommand ? 'command' : roomSubject || subject} is ${value}`;
  };
}
