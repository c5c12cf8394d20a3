/**
 * The third pass: cuts lines into statements and names the kind of each. One line may hold several:
 * "If it is, add it to the bag and say so" is a test and two actions. The many ways of saying a
 * thing are first reworded as the few that this pass knows.
 */
import type { Line } from './lines.js';
import { anyOf, masked, plainWords, wordCount } from './words.js';

/** A `label` is a short name and a colon, such as "Kitchen:". All but `action` and `end` open a block. */
export type Kind = 'if' | 'elif' | 'else' | 'loop' | 'function' | 'label' | 'end' | 'action';

/** One statement. */
export interface Statement {
  readonly kind: Kind;
  readonly line: Line;
  /** The condition of a branch or loop, the name of a function, the word after END, or the whole of an action. */
  readonly text: string;
  /** The keyword as the student wrote it, such as "ELSE IF". */
  readonly keyword: string;
  /** It follows another statement on its line. */
  readonly isInline: boolean;
}

type Piece = Pick<Statement, 'kind' | 'text' | 'keyword'>;

/** The kinds of statement that a keyword announces. The first match wins. */
const KEYWORDS: readonly (readonly [Kind, RegExp])[] = [
  ['end', /^end[ _-]?(?=(?:if|else|while|loop|for|do|repeat|function|procedure|def|sub|switch|case|select)\b)/i],
  ['end', /^(?=(?:loop|while) end$|until\b)/i],
  ['elif', /^(?:(?:else|otherwise|or|but)[,:]? ?-?if|elif|elsif)\b/i],
  ['else', /^(?:else|otherwise|(?:case )?default|if (?:not|no|false)(?=[,:]|$| then)|no(?=:| ?-+>| ?→))(?!\w)/i],
  ['else', /^if (?:it|they|there|that) (?:(?:is|does|do|are)(?:n't| not))(?: exist)?(?=[,:]|$| then)/i],
  ['if', /^(?:(?:and|then) )?(?:if|when|whenever|once)\b|^(?=(?:is|does|has|did|are) .{3,80}\?$)/i],
  ['if', /^(?=(?:in)?valid (?:direction|item)(?::| ?-+>| ?→)(?! ?["'[(]?(?:north|go |get )))/i],
  ['loop', /^(?:(?:do|loop|repeat|start loop:?) )?while\b|^as long as\b|^for (?:each|every)\b/i],
  ['loop', /^(?:loop|repeat|do|forever)(?=:?$| forever| until\b.{0,80}:$)|^(?:loop|do)(?= until)/i],
  ['loop', /^(?:repeat|keep doing|do|keep repeating|loop through) (?:the following|these)(?: steps)?/i],
  [
    'loop',
    /^(?:(?:start|begin|enter|create|use|run|set up) )?(?:an? |the )?(?:(?:main|game|gameplay|while|infinite) ){0,2}loop(?! to (?:the )?(?:top|start|begin))(?=:?$| (?:that|to|until|while|for|which)\b|:)/i,
  ],
  [
    'function',
    /^(?:(?:define|def|declare|create|write|start|begin) (?:an? |the )?)?(?:function|procedure|subroutine|method|module)\b:?(?: called| named)?/i,
  ],
  ['function', /^def\b:?|^define\b:?(?=.{1,60}(?:\(|function:?$|:$))/i],
];

/** The verbs at which a sentence may be cut. Words that players type, such as "get" and "go", are not among them. */
const VERB = anyOf(
  /(?:set|print|display|output|show|tell|say|inform|notify|add|append|remove|delete|put|ask|prompt|re-?prompt)\b/,
  /(?:repeat|stop|break|call|update|change|make|return|restart|send)\b/,
  /(?:clear|erase|mark) (?:it|the)\b/,
  /(?:the program|(?:prints|displays|asks|tells|removes|adds))\b/,
  /(?:end|exit|quit) (?:the )?(?:game|loop|program)|take it\b|go (?:back )?to\b|move (?:to|into|the|player|them|user)\b/,
).source;

/** A clause that tells of a step without a command: "the new room is shown". */
const PASSIVE =
  /(?:(?:the|an?|their) (?:[\w']+ ){1,3}|it |they )(?:is|are|will be|gets) (?:moved|shown|displayed|printed|told|asked|prompted|added|removed|updated|changed|placed|put)\b/
    .source;

const BEFORE_ACTION = new RegExp(`(?:[,;](?: and)?(?: then)?| and(?: then)?| then) (?=${VERB}|${PASSIVE})|; `, 'gi');

/** Where a condition ends and what it guards begins, on one line. */
const AFTER_CONDITION = anyOf(
  /,? then\b[,:]?| do:?$|:(?!=)| ?(?:-+>|=>|→)/,
  / ?[=-] (?=game over|(?:you|player) (?:win|los|die))/,
  new RegExp(
    `(?:,| -|(?<!\\b(?:is|are|to|not|the|an?|or|and|enters|types|can|cannot|can't|has|been|may)|[=(])) (?=${VERB})`,
  ),
  /, (?=(?:the )?(?:you|they|player|user|game|item|it)\b|(?:move|go|enter|win|lose|exit|end|quit|continue|take|store|place)\b(?! (?:north|south|east|west)))/,
  new RegExp(`, (?=${PASSIVE})`),
  /(?<=(?:"|\b(?:north|south|east|west)),?) (?=(?:the )?(?:(?:current|new)[ _]?)?(?:room|location|position)(?: ?=(?!=)| becomes))|, (?=(?:the )?new (?:room|location) is)/,
  /(?<=^(?:north|south|east|west)), (?=(?:the )?current (?:room|location) is)/,
);

/** The statements of one section's lines. */
export function readStatements(lines: readonly Line[]): Statement[] {
  const readCase = caseReader();
  const statements = joinContinuations(lines.flatMap(separateStatements)).flatMap((line) => {
    const text = readCase(plainStatement(line.text));
    return cut(text, 0).map((piece, at) => ({ ...piece, line, isInline: at > 0 }));
  });
  // "Start the main loop:" only announces the WHILE beneath it.
  const isAnnouncement = ({ kind, text }: Statement, next: Statement | undefined): boolean =>
    kind === 'loop' && text === '' && next?.kind === 'loop' && !/[="]/.test(next.text);
  return statements.filter((statement, at) => !isAnnouncement(statement, statements[at + 1]));
}

function cut(whole: string, depth: number): Piece[] {
  const text = imperative(whole.replace(/^[\s,:;>→=-]+|^then\b[,:]? ?/i, '').trim());
  if (!/[\p{L}\p{N}]/u.test(text)) return [];
  const [kind, pattern] = (depth < 4 && KEYWORDS.find(([, each]) => each.test(text))) || [];
  const keyword = pattern?.exec(text)?.[0] ?? '';
  const rest = text.slice(keyword.length).trim();
  if (!kind) return cutActions(text, depth);
  if (kind === 'else') return [{ kind, keyword, text: '' }, ...cut(rest, depth + 1)];
  if (kind === 'end' || kind === 'function') return [{ kind, keyword, text: rest.replace(/:$/, '') }];

  const mark = AFTER_CONDITION.exec(masked(rest));
  const condition = rest.slice(0, mark?.index).replace(/[.,]$/, '');
  const body = mark ? cut(rest.slice(mark.index + mark[0].length), depth + 1) : [];
  return [{ kind, keyword, text: condition }, ...body];
}

function cutActions(text: string, depth: number): Piece[] {
  const mask = masked(text);
  if (
    /^[\p{L}\d'" _-]+:$/u.test(text) &&
    !/ is /i.test(text) &&
    wordCount(text) <= 4 &&
    !/^(?:get|ask|prompt|display|print|(?:the )?player|you)\b/i.test(text)
  ) {
    return [{ kind: 'label', keyword: '', text: text.slice(0, -1) }];
  }
  const tagged = depth === 0 && /^[\w ]{1,20}: (?=(?:if|while)\b)/i.exec(mask);
  if (tagged && !/^(?:print|display|output)/i.test(text)) return cut(text.slice(tagged[0].length), 1);

  const otherwise = /[,;]? (?=(?:else|otherwise)\b)/i.exec(mask);
  if (otherwise && depth > 0 && depth < 4) {
    return [...cutActions(text.slice(0, otherwise.index), depth), ...cut(text.slice(otherwise.index), depth + 1)];
  }
  const afterthought = /^(?:(?:the )?(?:you|player|user) )?(?:wins?|loses?)(?: the game)? (if|when) /.exec(
    plainWords(text),
  );
  if (afterthought) {
    const condition: Piece = { kind: 'if', keyword: 'if', text: text.slice(afterthought[0].length) };
    return [
      condition,
      { kind: 'action', keyword: '', text: text.slice(0, afterthought[0].length).replace(/ \w+ $/, '') },
    ];
  }

  const marks = [...mask.matchAll(BEFORE_ACTION)];
  const starts = [0, ...marks.map((mark) => mark.index + mark[0].length)];
  const texts = starts.map((start, at) => text.slice(start, marks[at]?.index).replace(/;$/, '').trim());
  return texts.filter(Boolean).map((each) => ({ kind: 'action', keyword: '', text: imperative(each) }));
}

const LONGEST_JOIN = 400;

const RUN_TOGETHER = /(?<=[a-z)"]) (?<! (?:and|or|to|the|then) )(?=(?:IF|DISPLAY|PRINT|OUTPUT|GET|SET|REMOVE) |ELSE$)/g;

/** A word that gives a step's order, or the kind of flowchart box that it would be. */
const LEAD_IN = /^(?:first|then|next|finally|now)[,:]? (?!room\b|=)|^(?:process|decision): /i;

const NARRATOR =
  /^(?:to [\w ]{3,40}, )?(?:(?:the |my )?(?:program|game|system|code|computer|I|we)|(?:the|my|this) function) (?:(?:will|should|would|then|first|also|needs? to) ){0,3}/i;
const NARRATED_VERB =
  /^(ask|prompt|print|display|output|show|tell|check|add|remove|move|update|set|read|repeat|loop|call)s?\b/i;

/** Drops the words that only give the order, and turns the braces of C into the words that they stand for. */
function plainStatement(text: string): string {
  const plain = text.replace(LEAD_IN, '').replace(/;$/, '');
  if (!/^\}|^(?:if|else|while|do|function|switch)\b.*\{/i.test(plain)) return plain;
  const mask = masked(plain);
  const worded = plain.replace(/[{}]/g, (brace, at: number) => (mask[at] !== brace ? brace : brace === '{' ? ':' : ''));
  return worded.replace(/ +:/g, ':').trim();
}

/** "The program then asks the player" becomes "ask the player". */
function imperative(text: string): string {
  const narrator = NARRATOR.exec(text)?.[0] ?? '';
  const rest = text.slice(narrator.length);
  const isNarrated = NARRATED_VERB.test(rest) && (narrator !== '' || /^[a-z]+s (?![=(]|is\b)/.test(rest));
  return isNarrated ? rest.replace(NARRATED_VERB, '$1') : text;
}

/** Text pasted from a PDF runs statements together. A keyword in capitals shows where the next one starts. */
function separateStatements(line: Line): Line[] {
  const { text } = line;
  if (!/[a-z)"] [A-Z]{2}/.test(text)) return [line];
  const marks = /^(?:if|else|elif|case)\b/i.test(text) ? / (?=ELSE$)/g : RUN_TOGETHER;
  const starts = [0, ...[...masked(text).matchAll(marks)].map(({ index }) => index + 1)];
  return starts.map((start, at) => ({ ...line, text: text.slice(start, starts[at + 1]).trim() }));
}

/** Joins a statement that runs over several lines. It keeps the place of the first. */
function joinContinuations(lines: readonly Line[]): Line[] {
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
function caseReader(): (text: string) => string {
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
