/** Follows `include`, and joins the files of a game into one tree, as if all of it had been written in the main file. */
import { groupBy } from '../../world/lists.js';
import { InputError, inputError, lineName, type Position, type Problem, splitLines } from '../../world/source.js';
import { decodeText } from '../decode.js';
import { type Parts, type ReadFile, readNamed, readPath } from './files.js';
import { LIMITS } from './limits.js';
import { type Schema, SHAPES } from './schema.js';
import { parseYaml, refuseManyPieces } from './syntax.js';
import { buildTree, type Entry, isEmpty, type Node, type Origin } from './tree.js';
import { type Placed, Values } from './values.js';

/** The files of a game, as one. */
export interface Joined {
  /** The top-level keys of all the files. Absent if one of them could not be read, which `problems` then says. */
  readonly root: (Node & { readonly kind: 'mapping' }) | undefined;
  /** The `format` of each file that has one. */
  readonly formats: readonly Node[];
  readonly parts: Parts;
  /** The lines of each file, by its path. The main file has none. */
  readonly lines: ReadonlyMap<string | undefined, readonly string[]>;
  readonly problems: Problem[];
}

/** The start of a file. */
export const FIRST_LINE: Position = { line: 1, column: 1 };

/** Reads the main file's text and every file that it includes. Throws an `InputError` past a limit. */
export function joinFiles(text: string, readFile: ReadFile | undefined): Joined {
  return new Joiner(readFile).join(text);
}

class Joiner {
  private readonly problems: Problem[] = [];
  private readonly lines = new Map<string | undefined, readonly string[]>();
  private readonly values = new Values(this.lines, this.problems);
  private readonly parts: Record<string, string> = {};
  /** Where each path was first included. */
  private readonly included = new Map<string, Position>();
  /** The path of each text. A link, or a disk that ignores case, can give one file two paths. */
  private readonly owners = new Map<string, string | undefined>();
  private readonly entries: Entry[] = [];
  private readonly aliases = { uses: 0, values: 0 };
  private readonly uncounted: string[] = [];
  private length = 0;
  private pieces = 0;
  private isWhole = true;

  constructor(private readonly readFile: ReadFile | undefined) {}

  join(text: string): Joined {
    this.spend(text);
    const root = this.add(text, []);
    const formats = this.entries.flatMap(({ key, value }) => (key === 'format' ? [value] : []));
    const { parts, lines, problems } = this;
    return {
      root: root && this.isWhole ? { ...root, entries: this.joined() } : undefined,
      formats,
      parts,
      lines,
      problems,
    };
  }

  /** Adds a file, and then those that it includes. `chain` holds the paths that led to it, and its own. */
  private add(text: string, chain: readonly string[]): Joined['root'] {
    const file = chain.at(-1);
    const lines = splitLines(text.replace(/^\ufeff/, ''));
    const root = this.parse(lines, file);
    if (root?.entries.length) this.owners.set(text, file);
    else this.isWhole &&= root !== undefined;
    const start = file === undefined ? undefined : root?.entries.find(({ key }) => key === 'start');
    if (start) return this.refuse('an included file cannot have "start"', 'keep that in the main file alone', start.at);
    this.entries.push(...(root?.entries ?? []));
    // A slip elsewhere in this file need not hide the other files.
    const include = (root ?? this.parse(includeLines(lines), file, []))?.entries.find(({ key }) => key === 'include');
    for (const named of this.values.phrases(include?.value)) if (!this.values.isFull) this.follow(named, chain);
    return root;
  }

  private follow(named: Placed, chain: readonly string[]): undefined {
    const { at } = named;
    const path = readPath(this.values, named, ['.yaml', '.yml']);
    if (path !== undefined && this.included.has(path)) return this.refuseRepeat(path, at, chain);
    if (path !== undefined && this.included.set(path, at).size > LIMITS.includedFiles) {
      throw inputError(`the game includes more than the limit of ${LIMITS.includedFiles} files`, 'join some', at);
    }
    const decoded = (content: string | Uint8Array): string =>
      typeof content === 'string' ? content : decodeText(content);
    const text = path && readNamed({ text: path, at }, this.readFile, this.problems, decoded);
    if (path === undefined || text === undefined) this.isWhole = false;
    else if (this.owners.has(text)) this.refuseRepeat(this.owners.get(text), at, chain);
    else {
      this.spend(text, at);
      this.parts[path] = text;
      this.add(text, [...chain, path]);
    }
  }

  private refuseRepeat(path: string | undefined, at: Position, chain: readonly string[]): undefined {
    if (path !== undefined && !chain.includes(path)) {
      const first = lineName(this.included.get(path) as Position);
      return this.values.report(`"${path}" is included twice`, `remove one of them: the first is on line ${first}`, at);
    }
    const ring = path === undefined ? ['the main file', ...chain] : chain.slice(chain.indexOf(path));
    const message = `these files include each other in a circle: ${[...ring, ring[0]].join(' → ')}`;
    return this.values.report(message, 'remove this one: each file can use the ids of all the others without it', at);
  }

  private refuse(message: string, remedy: string, at: Position): undefined {
    this.isWhole = false;
    return this.values.report(message, remedy, at);
  }

  /** Counts a file towards the limits, which are on the whole game. */
  private spend(text: string, at?: Position): void {
    this.length += text.length;
    if (this.length > LIMITS.fileBytes) {
      const message = `${at ? 'with this file, ' : ''}the game is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB`;
      throw inputError(message, 'check that it is the right file', at);
    }
    this.uncounted.push(text);
    // A text has no more pieces than characters, and parsing counts those of a file by itself.
    if (!at || this.length <= LIMITS.pieces) return;
    for (const each of this.uncounted.splice(0)) this.pieces = refuseManyPieces(each, this.pieces, at);
  }

  /** The top-level keys of one file. */
  private parse(source: readonly string[], file: string | undefined, problems = this.problems): Joined['root'] {
    const placed = (problem: Problem): Problem =>
      file === undefined ? problem : { ...problem, at: { ...(problem.at ?? FIRST_LINE), file } };
    try {
      const parsed = parseYaml(source);
      const { document } = parsed;
      const found = [...parsed.problems];
      const origin: Origin = file === undefined ? (document?.has('include') ? { isInMain: true } : {}) : { file };
      const root = document?.contents && buildTree(document.contents, parsed, found, origin, this.aliases);
      this.lines.set(file, parsed.lines);
      if (document && root?.kind !== 'mapping') {
        if (file === undefined)
          found.splice(0, Infinity, notAGame(root ? 'this is not a Roomwright game' : 'the file is empty'));
        else if (!isEmpty(root ?? undefined)) found.push(NOT_A_PART);
        else return { kind: 'mapping', entries: [], at: FIRST_LINE };
      }
      problems.push(...found.map(placed));
      return root?.kind === 'mapping' ? root : undefined;
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.problems.map(placed)) : error;
    }
  }

  /** Each key once. One that is not known is left to be reported as such. */
  private joined(): Entry[] {
    const { properties = {} } = SHAPES.game;
    return groupBy(this.entries, ({ key }) => key).flatMap((entries): Entry[] => {
      const [first, ...others] = entries;
      const { key } = first;
      if (key === 'format' || key === 'include') return [first];
      if (others.length === 0 || !Object.hasOwn(properties, key)) return entries;
      const [{ at }, schema] = [first.value, properties[key]?.anyOf?.[0]];
      if (isList(schema)) {
        return [
          { ...first, value: { kind: 'list', at, items: entries.flatMap(({ value }) => this.values.list(value)) } },
        ];
      }
      if (!schema?.additionalProperties) return this.distinct(entries);
      const rows = entries.flatMap(({ value }) => this.values.entries(value, 'id: …'));
      return [{ ...first, value: { kind: 'mapping', at, entries: this.distinct(rows) } }];
    });
  }

  private distinct(entries: readonly Entry[]): Entry[] {
    const firsts = new Map<string, Entry>();
    for (const entry of entries) {
      const first = firsts.get(entry.key);
      const remedy = first && `rename or remove one of them: the first is on line ${lineName(first.at)}`;
      if (remedy) this.values.report(`"${entry.key}" is defined in two files`, remedy, entry.at);
      else firsts.set(entry.key, entry);
    }
    return [...firsts.values()];
  }
}

const NOT_A_PART: Problem = {
  message: 'this is not a part of a game',
  remedy: 'an included file has keys such as "rooms" and "items", as the main file does',
};

function notAGame(message: string): Problem {
  const remedy = 'a game starts with "format: 1"; "roomwright init game.yaml" writes one to start from';
  return { message, remedy, at: FIRST_LINE };
}

function isList(schema: Schema | undefined): boolean {
  return schema?.anyOf?.some(({ type }) => type === 'array') === true;
}

/** The lines of a file, with all but those of its `include` left blank. */
function includeLines(lines: readonly string[]): string[] {
  let isWithin = false;
  return lines.map((line) => {
    if (/^\w/.test(line)) isWithin = line.startsWith('include:');
    return isWithin ? line : '';
  });
}
