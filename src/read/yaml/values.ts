/**
 * Reads single values from the tree. A wrong value is reported and reading goes on, so that all errors
 * show at once.
 */
import { CODES_OF_PARTS, type FindingCode } from '../../world/finding.js';
import { nearest } from '../../world/nearest.js';
import type { Position, Problem } from '../../world/source.js';
import { listOf, withCommas } from '../../world/text.js';
import { LIMITS } from './limits.js';
import { SHAPES, type Shape } from './schema.js';
import { quotingRemedy } from './syntax.js';
import { type Entry, isEmpty, type Node } from './tree.js';

/** The values of one mapping, by key. */
export type Fields = ReadonlyMap<string, Node>;

/** A text and where it is written. */
export interface Placed {
  readonly text: string;
  readonly at: Position;
  readonly style?: Extract<Node, { kind: 'text' }>['style'];
}

const FLAGS = new Map([
  ['true', true],
  ['yes', true],
  ['false', false],
  ['no', false],
]);

/** The keys that an author may well write in place of a text, with the remedy for each. Quotes are none. */
const NOT_TEXTS = new Map([
  ['cycle', 'write one text: only a description, or what a rule or a refusal says, can cycle'],
  ['oneOf', 'it is an effect: write "do: { oneOf: [{ say: A }, { say: B }] }", or vary a text with "cycle: [A, B]"'],
  ['chance', 'it is an effect: write "do: { chance: 30, then: { say: A } }"'],
]);

/** How many known words a remedy lists when none is near. */
const MOST_LISTED = 20;

/** The truth that a word spells, if it spells one. */
export function flagNamed(word: string): boolean | undefined {
  return FLAGS.get(word.toLowerCase());
}

/** The whole number that a word spells, if it spells one. */
export function numberNamed(word: string): number | undefined {
  return /^[+-]?\d+(\.0+)?$/.test(word) ? Number(word) + 0 : undefined;
}

/** The object without its undefined fields, so that a world holds only what was written. */
export function defined<T extends object>(object: T): T {
  const kept = {} as T;
  for (const key in object) if (object[key] !== undefined) kept[key] = object[key];
  return kept;
}

/** Reads values, and keeps the problems found. */
export class Values {
  /** While reading on trial: how many problems there have been. */
  private unreported: number | undefined;

  /** `lines` are those of the one file, or of each by the `file` of its positions. */
  constructor(
    private readonly lines: readonly string[] | ReadonlyMap<string | undefined, readonly string[]>,
    readonly problems: Problem[],
  ) {}

  /** Whether no more problems will be shown, so that no time need go into their remedies. */
  get isFull(): boolean {
    return this.unreported !== undefined || this.problems.length > LIMITS.problems;
  }

  /** Reads without reporting, and counts the problems. */
  protected muted(read: () => void): number {
    this.unreported = 0;
    read();
    const count = this.unreported;
    this.unreported = undefined;
    return count;
  }

  /** Notes a problem. It returns undefined, to stand for the value that could not be read. */
  report(message: string, remedy: string, at: Position): undefined {
    if (this.unreported !== undefined) this.unreported++;
    if (!this.isFull) this.problems.push({ message, remedy, at });
  }

  /** Reports a word that is not among `known`, with the nearest that is. */
  unknown({ text, at }: Placed, what: string, known: Iterable<string>, otherwise?: string): undefined {
    if (this.isFull) return this.report('', '', at);
    const words = [...known];
    const meant = nearest(text, words);
    const choices = words.length > 0 && words.length <= MOST_LISTED ? `use ${listOf(words, 'or')}` : undefined;
    const remedy = meant ? `did you mean "${meant}"?` : [otherwise, choices].filter(Boolean).join(', or ');
    return this.report(`"${text}" is not ${what}`, remedy || 'check the spelling', at);
  }

  /** A text with its place, or undefined if there is none. */
  placed(node: Node | undefined): Placed | undefined {
    if (node === undefined || node.kind === 'broken') return undefined;
    const line = ('get' in this.lines ? this.lines.get(node.at.file) : this.lines)?.[node.at.line - 1] ?? '';
    if (node.kind !== 'text') {
      const form =
        node.kind === 'mapping' && node.entries.find(({ key, value }) => NOT_TEXTS.has(key) && !isEmpty(value));
      if (form) return this.report(`"${form.key}" cannot stand here`, NOT_TEXTS.get(form.key) as string, form.at);
      const quoting = quotingRemedy(line, node.at.column);
      const hasDashes = line.charAt(node.at.column - 1) === '-';
      const remedy = node.kind === 'list' ? `write one text, not a list${hasDashes ? '' : `; or ${quoting}`}` : quoting;
      return this.report(`text is needed here, but YAML reads this as a ${node.kind}`, remedy, node.at);
    }
    if (node.text !== '' || node.style !== 'plain') return node;
    const hash = line.indexOf('#', node.at.column - 1);
    if (hash === -1 || !/^\s*#\S/.test(line.slice(node.at.column - 1))) return undefined;
    const at = { ...node.at, column: hash + 1, length: 1 };
    return this.report('YAML reads "#" as the start of a comment', quotingRemedy(line, at.column), at);
  }

  /** The text after a key that must have one. */
  required({ key, at, value }: Entry): Placed | undefined {
    if (value.kind !== 'text' || value.text !== '') return this.placed(value);
    return this.report(`"${key}" has nothing after it`, 'write its value after the colon', at);
  }

  /** Like `placed`, for a value that is no id, and where `~` and `null` can thus only mean that there is none. */
  optional(node: Node | undefined): Placed | undefined {
    const word = this.placed(node);
    return isEmpty(node) ? undefined : word;
  }

  text(node: Node | undefined): string | undefined {
    return this.optional(node)?.text;
  }

  /** One text or a list of them. */
  texts(node: Node | undefined): Placed[] {
    return this.list(node).flatMap((item) => this.placed(item) ?? []);
  }

  /** Like `texts`, for words that a player types. YAML would read `jump, leap` as one text. */
  phrases(node: Node | undefined): Placed[] {
    if (node?.kind === 'text' && node.style === 'plain' && /,\s/.test(node.text)) {
      const remedy = `write [${node.text}] for a list, or put it in quotes if it is one phrase`;
      this.report('without [ ], this is read as one phrase with a comma in it', remedy, node.at);
    }
    return this.texts(node);
  }

  flag(node: Node | undefined): boolean | undefined {
    const word = this.optional(node);
    return word && (flagNamed(word.text) ?? this.unknown(word, 'true or false', ['true', 'false']));
  }

  number(node: Node | undefined, min: number, max: number): number | undefined {
    const word = this.placed(node);
    if (!word) return undefined;
    const value = numberNamed(word.text);
    if (value !== undefined && value >= min && value <= max) return value;
    const message = value === undefined ? `"${word.text}" is not a whole number` : `${word.text} is out of range`;
    const allowed = min === max ? withCommas(min) : `a whole number from ${withCommas(min)} to ${withCommas(max)}`;
    return this.report(message, `use ${allowed}`, word.at);
  }

  oneOf<Word extends string>(node: Node | undefined, words: readonly Word[], what: string): Word | undefined {
    const word = this.placed(node);
    return word && (words.find((each) => each === word.text) ?? this.unknown(word, what, words));
  }

  /** The `allow` of a rule, an exit, a room, a thing or a variable, unless it lists nothing. */
  allowed(fields: Fields): FindingCode[] | undefined {
    const codes = this.list(fields.get('allow')).flatMap(
      (code) => this.oneOf(code, CODES_OF_PARTS, 'a finding that can be allowed here') ?? [],
    );
    return codes.length > 0 ? codes : undefined;
  }

  /** The entries of a list. A single value counts as a list of one. */
  list(node: Node | undefined): readonly Node[] {
    if (node === undefined || isEmpty(node)) return [];
    return node.kind === 'list' ? node.items : [node];
  }

  /** The entries of a mapping. `example` shows what one looks like. */
  entries(node: Node | undefined, example: string): readonly Entry[] {
    if (node === undefined || node.kind === 'broken' || isEmpty(node)) return [];
    if (node.kind === 'mapping') return node.entries;
    const found = node.kind === 'list' ? 'a list' : 'text';
    const slip = node.kind === 'list' ? 'leave out the dashes or [ ], and write' : 'write';
    const isSpaceMissing = node.kind === 'text' && /^\w+:\S/.test(node.text);
    const remedy = isSpaceMissing ? 'put a space after the colon' : `${slip} keys and values, as in "${example}"`;
    this.report(`keys and values are needed here, but this is ${found}`, remedy, node.at);
    return [];
  }

  /** The fields of a mapping with known keys. It reports unknown keys, and required ones that are missing. */
  fields(node: Node | undefined, shape: Shape, owner?: Position): Fields {
    const { properties = {}, required = [] } = SHAPES[shape];
    const keys = Object.keys(properties);
    const fields = new Map<string, Node>();
    for (const { key, at, value } of this.entries(node, `${required[0] ?? keys[0]}: …`)) {
      if (Object.hasOwn(properties, key)) {
        fields.set(key, value);
        continue;
      }
      if (/^\w+:\S/.test(key)) this.report('a colon needs a space after it', `write: ${key.replace(':', ': ')}`, at);
      else if (keys.includes('do') && Object.hasOwn(SHAPES.effect.properties ?? {}, key) && key !== 'else')
        this.report(`"${key}" is an effect, and not a key of a ${shape}`, 'put it under "do:"', at);
      else this.unknown({ text: key, at }, `a key of ${/^[aeiou]/.test(shape) ? 'an' : 'a'} ${shape}`, keys);
      // Reading a misspelt key as the one that was meant keeps one slip from causing more errors.
      const meant = !this.isFull && nearest(key, keys);
      if (meant && !fields.has(meant)) fields.set(meant, value);
    }
    if (node && (node.kind === 'mapping' || isEmpty(node))) {
      for (const key of required.filter((each) => isEmpty(fields.get(each)))) {
        const remedy = `add "${key}:". ${properties[key]?.description}`;
        this.report(`this ${shape} has no "${key}"`, remedy, fields.get(key)?.at ?? owner ?? { ...node.at, length: 1 });
      }
    }
    return fields;
  }
}
