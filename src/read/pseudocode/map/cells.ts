/** Reads the small pieces that every written-out map is made of: "north: Hall", "item = lamp", "Cellar (start)". */
import type { Line } from '../parse/lines.js';
import { literalName } from '../parse/names.js';
import { masked, wordCount } from '../parse/words.js';
import type { MapFacts } from './facts.js';

/** The source of a pattern for the directions that a table may use. */
export const DIRECTION = '(?:(?:north|south)[- ]?(?:east|west)|north|south|east|west|up|down|left|right|[nsew])';

const EXIT = new RegExp(
  `^(?:(?:exits?|doors?|connections?):? |and |to the )?["']?(?:go(?:ing)? |move )?(${DIRECTION})["']?` +
    `(?: ?(?::|=+>?|-+>?|→) ?| (?:leads |goes |connects )?(?:in)?to | is )(?:(?:go|move|leads?) to )?(.*)$`,
  'i',
);
/** The other way round: "Hall (north)", "the Hall to the north". */
const EXIT_REVERSED = new RegExp(
  `^(?:(?:exits?|connections?|connects to):? |and )?([^:=(]{1,40}?) (?:\\((${DIRECTION})\\)|(?:is )?to the (${DIRECTION}))$`,
  'i',
);
const ITEM = /^["']?(?:items?|contains|holds)["']?(?: ?[:=] ?| is |(?<=contains|holds) )(.*)$/i;
const VILLAIN = /^["']?(?:villain|boss|enemy|monster)["']? ?[:=] ?(?!["']?(?:none|false|no)\b)/i;
const NOTHING = /^\W*(?:none|null|nil|nothing|no \w+|n\/a|x|wall|blocked|empty|invalid)?\W*$/i;
const LOCK = /\((?:locked\W+)?(?:needs?|requires?|only with|with) (.{1,80})\)/i;

/** Cuts at the marks that separate entries, leaving quotations and brackets whole. */
export function cutAt(text: string, marks: RegExp): string[] {
  const cuts = [
    ...masked(text)
      .replace(/\([^()]*\)|(?<=[:=] ?)\[[^[\]{}:]*\]/g, (aside) => '~'.repeat(aside.length))
      .matchAll(marks),
  ];
  const starts = [0, ...cuts.map(({ index, 0: mark }) => index + mark.length)];
  return starts.map((start, at) => text.slice(start, cuts[at]?.index).trim());
}

/** Whether the text is an exit, such as "north: Hall". */
export function isExit(text: string): boolean {
  return exitIn(text) !== undefined;
}

function exitIn(text: string): { direction: string; destination: string } | undefined {
  const [, direction, destination = ''] = EXIT.exec(text) ?? [];
  if (direction) return { direction, destination };
  const [, name, bracketed, spelt] = EXIT_REVERSED.exec(text) ?? [];
  const isRoom = name && /^(?:the )?\p{Lu}/u.test(name) && wordCount(name) <= 4 && !/^(?:go|move|set)\b/i.test(name);
  return isRoom ? { direction: bracketed ?? spelt ?? '', destination: name } : undefined;
}

/** Whether the text is an entry that `readEntry` knows. */
export function isEntry(text: string): boolean {
  return isExit(text) || ITEM.test(text) || VILLAIN.test(text);
}

/** Records an entry such as "north: Hall" or "item: lamp" for a room. */
export function readEntry(facts: MapFacts, room: string, text: string, line: Line): void {
  const exit = exitIn(text);
  if (exit) readExit(facts, room, exit.direction, exit.destination, line);
  else if (VILLAIN.test(text)) facts.villains.push({ name: room, line });
  else readItems(facts, room, ITEM.exec(text)?.[1] ?? '', line);
}

/** Records where one direction leads, with its lock if a bracket gives one. */
export function readExit(facts: MapFacts, room: string, direction: string, destination: string, line: Line): void {
  if (NOTHING.test(destination)) return;
  const to = literalName(destination);
  const needs = LOCK.exec(destination)?.[1]
    ?.split(/, | and /)
    .flatMap((item) => literalName(item) ?? []);
  const isStep = /^(?:print|display|output|set|call)\b/i.test(destination);
  if (to && !isStep) facts.exits.push({ room, direction, to, needs, line });
  if (!to || isStep || (!needs && /\block|\bif\b/i.test(destination))) facts.unclear.push(line);
  if (to) readMarks(facts, to, /\(.*/.exec(destination)?.[0] ?? '', line);
}

/** Records the items that a cell lists. */
export function readItems(facts: MapFacts, room: string, list: string, line: Line): void {
  for (const entry of cutAt(list.replace(/^\[|\]$/g, ''), /[,;]/g)) {
    if (NOTHING.test(entry) || readMarks(facts, room, entry, line)) continue;
    const name = literalName(entry.replace(/^an? /i, ''));
    if (name) facts.items.push({ room, name, line });
    else facts.unclear.push(line);
  }
}

/** Records a remark that marks a room as the start or as the villain's. Returns whether it was one. */
export function readMarks(facts: MapFacts, room: string, remark: string, line: Line): boolean {
  const isVillain = /\b(?:villain|boss)\b(?!'s)/i.test(remark);
  const isStart = /\bstart(?:ing|s)?\b/i.test(remark);
  if (isVillain || isStart) (isVillain ? facts.villains : facts.starts).push({ name: room, line });
  return isVillain || isStart;
}
