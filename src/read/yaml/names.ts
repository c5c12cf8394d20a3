/** The ids that a game declares, and the checks that a reference names one of the right kind. */

import type { VariableValue } from '../../world/condition.js';
import { ENGLISH } from '../../world/language/language.js';
import { addTo } from '../../world/lists.js';
import { CYCLE_MARK, PLACEHOLDER } from '../../world/rule.js';
import { inputError, type Position } from '../../world/source.js';
import { withCommas } from '../../world/text.js';
import { PLAYER, type Thing, type Variable } from '../../world/world.js';
import { LIMITS } from './limits.js';
import { type Entry, isEmpty, type Node } from './tree.js';
import { flagNamed, numberNamed, type Placed, Values } from './values.js';

/** The remedy for a `{thing}` that stands for nothing. */
const WHERE_THING_STANDS = 'write {thing} in small letters, and only in a rule that has it in its "command"';

/** Words that a condition could not tell from an id. */
const RESERVED = new Set([PLAYER, 'all', 'and', 'or', 'not']);

/** A reader of values that also knows the game's ids. */
export class NameReader extends Values {
  readonly rooms = new Set<string>();
  readonly things = new Map<string, Thing>();
  readonly variables = new Map<string, Variable>();
  /** Variables whose own definition is wrong. References to them are not reported again. */
  readonly brokenVariables = new Set<string>();
  readonly menus = new Set<string>();
  /** Each rule id, with whether its rule is once-only. */
  ruleIds = new Map<string, { once: boolean; at: Position }>();
  /** The `done ID` tests, which may come before the rules that they name. */
  readonly doneTests: Placed[] = [];
  scored = false;
  hasMarkup = false;
  language = ENGLISH;
  /** How many items the holders read so far accept, in all. */
  acceptedItems = 0;
  /** How many stops the routes read so far have, in all. */
  routeStops = 0;
  private spelledOut = 0;
  private byTag: Map<string, Thing[]> | undefined;
  private allByTag: Map<string, Thing[]> | undefined;

  /** Counts what a short form stands for. Throws an `InputError` past the limit. */
  spellOut(size: number, at: Position): void {
    this.spelledOut += size;
    if (this.spelledOut <= LIMITS.spelledOut) return;
    const message = `{thing} and "all TAG in PLACE" stand for more than the limit of ${withCommas(LIMITS.spelledOut)} values`;
    throw inputError(message, 'use a tag that fewer things have, as in {thing:food}', at);
  }

  /**
   * Reads something on trial, and counts its problems, and its `done` tests of rules that have not been read yet.
   * Nothing is reported, and it leaves no id behind.
   */
  onTrial(read: () => void): { problems: number; doubts: number } {
    const [ids, tests] = [this.ruleIds, this.doneTests.length];
    this.ruleIds = new Map();
    const problems = this.muted(read);
    this.ruleIds = ids;
    return { problems, doubts: this.doneTests.splice(tests).filter(({ text }) => !ids.has(text)).length };
  }

  /** The items and characters with a tag. It reports a tag that none has. */
  thingsTagged(word: Placed): readonly Thing[] {
    if (!this.allByTag) {
      this.allByTag = new Map();
      for (const thing of this.things.values()) for (const tag of new Set(thing.tags)) addTo(this.allByTag, tag, thing);
    }
    const things = this.allByTag.get(word.text);
    return (
      things ?? this.unknown(word, 'the tag of any thing', this.allByTag.keys(), 'add it to a thing’s "tags"') ?? []
    );
  }

  /** Reports a key that cannot be an id. */
  checkId({ key, at }: Pick<Entry, 'key' | 'at'>): void {
    if (RESERVED.has(key)) {
      this.report(`"${key}" cannot be an id, as conditions use that word`, `choose another, such as "the_${key}"`, at);
    } else if (!/^[\p{L}\p{M}\p{N}_]+$/u.test(key)) {
      const tidy = key
        .toLowerCase()
        .replace(/[^\p{L}\p{N}]+/gu, '_')
        .replace(/^_|_$/g, '');
      this.report(`"${key}" cannot be an id`, `use only letters, digits and underscores${tidy && `: ${tidy}`}`, at);
    }
  }

  room(word: Placed | undefined): string | undefined {
    if (!word) return undefined;
    return this.rooms.has(word.text) ? word.text : this.unknown(word, 'a room', this.rooms, 'add it under "rooms"');
  }

  menu(word: Placed | undefined): string | undefined {
    return word && (this.menus.has(word.text) ? word.text : this.unknown(word, 'a menu', this.menus));
  }

  /** The id of a thing that `fits`. `what` says which things do. */
  thing(
    word: Placed | undefined,
    what: string,
    fits: (thing: Thing) => boolean,
    otherwise?: string,
  ): string | undefined {
    if (!word) return undefined;
    const thing = this.things.get(word.text);
    if (thing && fits(thing)) return thing.id;
    if (this.isFull) return this.unknown(word, what, []);
    const fitting = [...this.things.values()].filter(fits).map(({ id }) => id);
    return this.unknown(word, what, fitting, otherwise);
  }

  item(word: Placed | undefined): string | undefined {
    return this.thing(word, 'an item', ({ kind }) => kind === 'item', 'add it under "items"');
  }

  /** Somebody to talk to. An item will do, because a friend who can be taken along is one. */
  speaker(word: Placed | undefined): string | undefined {
    if (word && this.things.get(word.text)?.kind === 'item') return word.text;
    return this.thing(word, 'a character', ({ kind }) => kind === 'character', 'add it under "characters"');
  }

  /** An item or a character: anything that has a place. */
  movable(word: Placed | undefined): string | undefined {
    return this.thing(word, 'an item or a character', ({ kind }) => kind !== 'door', 'add it under "items"');
  }

  /** Where `thing` may be: a room, or for an item also a container, a supporter or the player. */
  place(word: Placed | undefined, thing: string | undefined): string | undefined {
    if (!word || this.things.get(thing ?? '')?.kind === 'character') return this.room(word);
    if (word.text === thing && !this.rooms.has(thing)) {
      return this.report(`"${thing}" cannot be inside itself`, 'put it in a room or in another container', word.at);
    }
    if (word.text === PLAYER || this.rooms.has(word.text) || this.things.get(word.text)?.holds) return word.text;
    if (this.things.get(word.text)?.kind === 'item') {
      return this.report(
        `"${word.text}" cannot hold things`,
        'give it "container: true" or "supporter: true"',
        word.at,
      );
    }
    if (this.isFull) return this.unknown(word, 'a place', []);
    if (word.text === 'here')
      return this.report(
        '"here" is a place only under "move"',
        'name a room; in a condition, write "here THING"',
        word.at,
      );
    const holders = [...this.things.values()].filter(({ holds }) => holds).map(({ id }) => id);
    return this.unknown(word, 'a room, a container or "player"', [...this.rooms, ...holders, PLAYER]);
  }

  /** The items that have each tag. Ask only once every thing is known. */
  get tagged(): ReadonlyMap<string, readonly Thing[]> {
    if (this.byTag) return this.byTag;
    this.byTag = new Map();
    for (const thing of this.things.values()) {
      for (const tag of thing.kind === 'item' ? new Set(thing.tags) : []) addTo(this.byTag, tag, thing);
    }
    return this.byTag;
  }

  tag(word: Placed): string | undefined {
    return this.tagged.has(word.text)
      ? word.text
      : this.unknown(word, 'the tag of any item', this.tagged.keys(), 'add it to an item’s "tags"');
  }

  variable(word: Placed): Variable | undefined {
    if (this.brokenVariables.has(word.text)) return undefined;
    return (
      this.variables.get(word.text) ?? this.unknown(word, 'a variable', this.variables.keys(), 'add it under "vars"')
    );
  }

  /** A value of the variable's own kind. */
  valueFor(variable: Variable, word: Placed): VariableValue | undefined {
    const what = `a value of "${variable.id}"`;
    if (variable.kind === 'flag') return flagNamed(word.text) ?? this.unknown(word, what, ['true', 'false']);
    if (variable.kind === 'word')
      return variable.values.includes(word.text) ? word.text : this.unknown(word, what, variable.values);
    const value = numberNamed(word.text);
    if (value !== undefined && Math.abs(value) <= LIMITS.figure) return value;
    return this.report(`"${word.text}" is not ${what}`, `use a whole number, such as ${variable.start}`, word.at);
  }

  /** Text for the player, or a `cycle` of texts. */
  prose(node: Node | undefined): string | undefined {
    return this.cycled(node, (each) => this.oneText(each));
  }

  /** What `read` makes of a text, or of each text of a `cycle`. */
  cycled(node: Node | undefined, read: (node: Node | undefined) => string | undefined): string | undefined {
    // The mark is a control character, which would be shown as U+FFFD anyway.
    const unmarked = (each: Node | undefined) => read(each)?.replaceAll(CYCLE_MARK, '\ufffd');
    if (!node || !isCycle(node)) return unmarked(node);
    const texts = this.list(this.fields(node, 'cycle').get('cycle'));
    if (texts.length < 2)
      this.report('a cycle needs two texts or more', 'list them, as in "cycle: [Drip., Drop.]"', node.at);
    return texts.map((each) => unmarked(each) ?? '').join(CYCLE_MARK);
  }

  /** One text for the player, in which each `{name}` must be a variable. */
  oneText(node: Node | undefined): string | undefined {
    const placed = this.optional(node);
    for (const { 2: id, index } of placed?.text.matchAll(PLACEHOLDER) ?? []) {
      if (id === undefined || !node || this.variables.has(id) || this.brokenVariables.has(id)) continue;
      const word = { text: id, at: positionWithin(node, index + 1, id.length) };
      const braces = `write {{${id}}} to show the braces`;
      if (id.toLowerCase() !== 'thing') this.unknown(word, 'a variable', this.variables.keys(), braces);
      else this.report(`"${id}" is not a variable`, `${WHERE_THING_STANDS}; or ${braces}`, word.at);
    }
    // In a text that runs over several lines, YAML makes one line break of a blank line. Markup needs it back.
    return this.hasMarkup && node?.kind === 'text' && node.isFolded
      ? placed?.text.replace(/\n+/g, '\n\n')
      : placed?.text;
  }
}

/** Whether a `cycle` is written here. `{cycle}` alone was meant as text that shows a variable. */
export function isCycle(node: Node | undefined): boolean {
  return node?.kind === 'mapping' && node.entries.some(({ key, value }) => key === 'cycle' && !isEmpty(value));
}

/** The place of some characters inside a text, or of the whole text where it is folded over several lines. */
export function positionWithin(node: Node, offset: number, length: number): Position {
  if (node.kind !== 'text' || node.style === 'block' || offset > (node.at.length ?? 0)) return node.at;
  return { ...node.at, column: node.at.column + offset + Number(node.style === 'quoted'), length };
}
