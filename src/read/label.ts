/**
 * Reads what a box of a map, or an entry of a storyboard's list, says: a name, and remarks on it.
 * "Pier (start)", "Start room: Pier" and "Shed", "Item: rope" on two lines all have this one form.
 */

/** What a label says. */
export interface Label {
  /** Empty if there is none. */
  readonly name: string;
  readonly isStart: boolean;
  readonly isVillain: boolean;
  /** The items that it calls items. */
  readonly items: readonly string[];
  /** Whatever else it says. */
  readonly remarks: readonly string[];
}

/** A longer piece is a description, whatever words it holds. */
const LONGEST_NAME = 6;
const LONGEST_MARK = 4;
const LONGEST_LINE = 400;

/** Brackets, dashes and stops part the pieces of a line. So does a key or a mark that was typed straight after a name. */
const BETWEEN_PIECES =
  /[()[\]|;]| -+>? |[–—→]|(?<=\p{L}{3})(?:[.!] |- )| (?=(?:[Ii]tems?|ITEMS?|[Vv]illain|VILLAIN) ?:|(?:START|VILLAIN)$)/u;
const START = /\bstart(?:ing|s)?\b/i;
/** Words that call something the villain. */
export const VILLAIN = /\b(?:vill(?:ai|ia|a)n|boss)\b/i;
/** Words that tell of a way that is not always open. */
export const LOCK = /\b(?:(?:un)?lock(?:ed|s)?|one.way|trap ?door)\b/i;
const NOTHING = /^\W*(?:none|nothing|empty|n\/a|no(?: items?)?(?: here)?)?\W*$/i;
const ITEM_KEY = /^(?:items?|contains|holds)(?: ?#?\d{1,2})?(?: ?[:=-] ?| |$)/i;
/** The words that say what a thing is for, and not what it is called. */
const ROLE_WORD =
  /todo|start(?:ing)?|vill(?:ai|ia)n(?:['’]s)?|boss|rooms?|items?|location|point|name|player|here|the|your|no|\d+|\P{L}/giu;
const INSTRUCTION = /^(?:type|enter|insert|add|write|put) .*\b(?:here|name)$/i;

/** Whether a name only says what should be written in its place: "Room 2", "Item name", "TODO: Start room". */
export function isPlaceholder(name: string): boolean {
  return (name.replace(ROLE_WORD, '') === '' && !/^your room$/i.test(name)) || INSTRUCTION.test(name);
}

/** Whether a text is short enough to be a name. */
export function isName(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text) && text.split(' ').length <= LONGEST_NAME;
}

/** What some lines say together. */
export function readLabel(lines: readonly string[]): Label {
  const pieces = lines
    .flatMap((line) => line.slice(0, LONGEST_LINE).split(BETWEEN_PIECES))
    .flatMap((it) => tidy(it) || []);
  const [items, plain, marks]: [string[], string[], string[]] = [[], [], []];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at] as string;
    const [key = '', ...values] = piece.split(':').map(tidy);
    const value = values.filter(Boolean).join(': ');
    const afterKey = afterItemKey(piece);
    if (afterKey !== undefined) {
      const listed = withoutHints(afterKey) || (afterKey === '' ? withoutHints(pieces[++at] ?? '') : '');
      const next = pieces[at + 1] ?? '';
      // In "Item: Eel (villain)", the eel is the villain.
      if (VILLAIN.test(next) && !next.includes(' ')) continue;
      if (VILLAIN.test(listed)) marks.push(listed);
      else items.push(...listed.split(', ').filter((item) => !NOTHING.test(item) && !isPlaceholder(item)));
    } else if (VILLAIN.test(key) && piece.includes(':') && !/room|location/i.test(key) && pieces.length > 1) {
      // What follows "Villain:" is the villain's name.
      marks.push(key);
      if (!value) at++;
    } else {
      const parts = [key, value].filter((part) => !NOTHING.test(part));
      marks.push(...parts.filter((part) => part.split(' ').length <= LONGEST_MARK));
      // "Room 2:" only announces the name.
      plain.push(...(isPlaceholder(key) && isName(value) ? [value] : parts));
    }
  }
  const isRole = (piece: string): boolean => isPlaceholder(piece) && !/\d/.test(piece);
  // "Room 2" gives way to the name that follows it, unless that is all there is: then it may be the item.
  const givesWay = pieces.length > 2 ? isPlaceholder : isRole;
  const name = plain.slice(0, 3).find((piece) => isName(piece) && !givesWay(piece)) ?? plain[0] ?? '';
  const isMark = (piece: string): boolean => marks.includes(piece) && (START.test(piece) || VILLAIN.test(piece));
  // A "Boss's Office" that has an item is a room like any other.
  const roles = marks.filter((mark) => mark !== name || items.length === 0 || isPlaceholder(name));
  return {
    name,
    isStart: roles.some((mark) => START.test(mark)),
    isVillain: roles.some((mark) => VILLAIN.test(mark) && !/^no\b/i.test(mark)),
    items,
    remarks: plain.filter((piece) => piece !== name && !isPlaceholder(piece) && !isMark(piece)),
  };
}

/** What follows the words that announce an item. Before a colon they may be any few with "item" among them. */
function afterItemKey(piece: string): string | undefined {
  const [, key = '', value = ''] = /^([^:]*):(.*)$/.exec(piece) ?? [];
  const words = key.trim().split(' ');
  // "Item room" says what kind of room it is, and in "Shed item: Rope" the name comes first.
  if (/^items? room$/i.test(key || piece)) return undefined;
  const isKey =
    /\bitems?\b/i.test(key) && (ITEM_KEY.test(key) || isPlaceholder(key)) && !START.test(key) && !VILLAIN.test(key);
  if (isKey && words.length <= LONGEST_MARK) return tidy(value);
  return ITEM_KEY.test(piece) ? tidy(piece.replace(ITEM_KEY, '')) : undefined;
}

/** An item's name without what a template had in its place: "TODO: Rope", "<item name> Rope", "name Rope", "Rope here". */
function withoutHints(text: string): string {
  const parts = text.split(/[:<>]/).map(tidy);
  const name = parts.filter((part) => !isPlaceholder(part)).join(': ');
  const words = name.split(' ');
  // Beside a name with a capital, a word in small letters is the template's. "Name Tag" is a name.
  const isOwn = (word: string): boolean =>
    word !== 'TODO' && !(/\p{Lu}/u.test(name) && /^\p{Ll}+$/u.test(word) && word !== 'the' && isPlaceholder(word));
  return tidy(words.slice(words.findIndex(isOwn), words.findLastIndex(isOwn) + 1).join(' '));
}

function tidy(piece: string): string {
  return piece
    .replace(/\s+/g, ' ')
    .replace(/^[ *_,<-]+|[ *_,.!>-]+$/g, '')
    .replace(/^["“]([^"”]*)["”]$/, '$1');
}
