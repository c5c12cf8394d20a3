/** Finds the program and the design among one student's files, and says what became of every file. */
import { decodeText } from '../read/decode.js';
import {
  jsonFilesOf,
  LONGEST_DRAFT,
  modulesOf,
  NO_GAME,
  PROGRAM_NAME,
  readSource,
  type SourceFile,
  whyNoGame,
} from '../read/source.js';
import { readTogether } from '../read/together.js';
import { InputError, type Problem } from '../world/source.js';
import { DATA_NAME, folderOf, nameOf, README_NAME, TEST_NAME } from './submissions/files.js';
import type { StudentFile } from './submissions/unpack.js';

/** One text of a piece of work. */
export interface Sheet {
  /** The file, as the student would know it. */
  readonly name: string;
  /** The `file` of the findings in it. */
  readonly key: string | undefined;
  readonly text: string;
}

/** A program, a game file or a maze with its modules, or a design in all its files. */
export interface Piece {
  readonly kind: 'program' | 'design';
  readonly source: SourceFile;
  readonly sheets: readonly [Sheet, ...Sheet[]];
}

/** A file that is no part of any piece. */
export interface Unused {
  readonly name: string;
  readonly problem: Problem;
}

type Readable = { readonly name: string; readonly content: Uint8Array };

const ANOTHER: Problem = {
  message: 'this is another program',
  remedy: 'check it by itself with "roomwright check"',
};

const STARTER: Problem = {
  message: 'this is a starter file, with no game written in it yet',
  remedy: 'check that you saved your work, and handed in the right file',
};

/** What is among a student's files. */
export interface Found {
  /** Those that may be the game, the longest first. */
  readonly programs: readonly Piece[];
  readonly design: Piece | undefined;
  /** The files that are in none of these pieces. */
  readonly unusedBy: (pieces: readonly Piece[]) => Unused[];
}

/** A file that cannot be read spoils only itself. */
export async function findPieces(files: readonly StudentFile[]): Promise<Found> {
  const readable = files.flatMap(({ name, content }): Readable[] => (content ? [{ name, content }] : []));
  const problems = new Map(files.flatMap(({ name, problem }) => (problem ? [[name, problem] as const] : [])));
  const programs: Piece[] = [];
  /** Whether the file is left for the design. */
  const tryProgram = async (name: string, content: Uint8Array): Promise<boolean> => {
    try {
      const source = await readSource(content, name, siblingsAmong(readable, name));
      const sheets = sheetsOf(name, source);
      if (PROGRAM_NAME.test(name) && isStarter(sheets)) problems.set(name, STARTER);
      else if (source.kind === 'draft' && !source.program) return true;
      else if (source.kind === 'none') problems.set(name, whyNoGame(source));
      else programs.push({ kind: 'program', source, sheets });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.set(name, error.problems[0] as Problem);
    }
    return false;
  };

  const others: Readable[] = [];
  for (const file of readable) {
    if (!PROGRAM_NAME.test(file.name) || (await tryProgram(file.name, file.content))) others.push(file);
  }
  const offered = others.filter(
    ({ name }) => !DATA_NAME.test(name) && (programs.length === 0 || !README_NAME.test(name)),
  );
  const together = await readTogether(offered);
  for (const [at, { name, text, holds, problem, hasProgram }] of together.files.entries()) {
    if (problem) problems.set(name, problem);
    else if (hasProgram || (holds.length === 0 && text.trim() !== ''))
      await tryProgram(name, (offered[at] as Readable).content);
  }

  const parts = together.files.filter(({ holds }) => holds.length > 0);
  const [first, ...rest] = parts.map(({ name, text }) => ({ name, text, key: parts.length > 1 ? name : undefined }));
  const { source } = together;
  for (const { sheets } of programs) problems.set(sheets[0].name, ANOTHER);
  return {
    programs: likeliest(programs),
    design: first && source.kind === 'draft' ? { kind: 'design', source, sheets: [first, ...rest] } : undefined,
    unusedBy: (pieces) => {
      const used = new Set(pieces.flatMap(({ sheets }) => sheets.map(({ name }) => name)));
      const isUsed = (name: string): boolean =>
        used.has(name) || (used.has(asImported(name)) && !problems.has(asImported(name)));
      return files.flatMap(({ name }) => (isUsed(name) ? [] : [{ name, problem: problems.get(name) ?? NO_GAME }]));
    },
  };
}

/** Whether a name such as `input` is anywhere in the code, outside comments and docstrings. */
function uses(sheets: readonly Sheet[], name: RegExp): boolean {
  return sheets.some(({ text }) => name.test(text.replace(/^[ \t]*(?:#.*|("""|''').*?\1)/gm, '')));
}

const ASKING = /input|stdin/i;
const DOING = /input|stdin|print|\b(?:while|for)\b/i;

/** A template's file has notes on what is to do, and perhaps a sample map, but does nothing. */
function isStarter(sheets: readonly Sheet[]): boolean {
  return /#.*\b(?:TO ?DO|FIX ?ME|your code)\b/i.test(sheets[0]?.text ?? '') && !uses(sheets, DOING);
}

/** A course system numbers a file that is handed in again, and a browser one that is downloaded again. */
function asImported(name: string): string {
  return name.replace(/(?:-\d+| ?\(\d+\))(?=\.\w+$)/, '');
}

/** The modules and data files beside a program, as the Python machine asks for them. */
function siblingsAmong(files: readonly Readable[], program: string): (name: string) => string | undefined {
  const folder = folderOf(program);
  const find = (path: string): Readable | undefined =>
    files.find(({ name }) => name === folder + path) ??
    files.findLast(({ name }) => asImported(name) === folder + path);
  return (name) => {
    const stem = name.replaceAll('.', '/');
    const file = name.startsWith('./') ? find(name.slice(2)) : (find(`${stem}.py`) ?? find(`${stem}/__init__.py`));
    if (!file) return files.some((each) => each.name.startsWith(`${folder}${stem}/`)) ? '' : undefined;
    try {
      return file.content.length > LONGEST_DRAFT ? undefined : decodeText(file.content);
    } catch {
      // The machine then says that it cannot run this module.
      return undefined;
    }
  };
}

function sheetsOf(name: string, source: SourceFile): Piece['sheets'] {
  const sibling = source.kind === 'draft' ? source.program?.sibling : undefined;
  const modules = [...modulesOf(source.text, sibling)].flatMap(([module, text]) => {
    const key = `${module.replaceAll('.', '/')}${sibling?.(`${module}.__init__`) === undefined ? '' : '/__init__'}.py`;
    return text === '' || folderOf(name) + key === name ? [] : [{ name: folderOf(name) + key, key, text }];
  });
  const code = [{ name, key: undefined, text: source.text }, ...modules] as const;
  const data = jsonFilesOf(
    code.map(({ text }) => text),
    sibling,
  );
  return [...code, ...data.map(({ file, text }) => ({ name: folderOf(name) + file, key: file, text }))];
}

/**
 * Tests and modules look like games themselves, and so does a course's sample, which asks the player nothing. Code that
 * is pasted into a document is a copy of the real thing.
 */
function likeliest(programs: readonly Piece[]): Piece[] {
  const imports = (piece: Piece, other: Piece): boolean =>
    piece.sheets.slice(1).some(({ name }) => name === asImported(other.sheets[0].name));
  const isTest = ({ sheets: [{ name }] }: Piece): boolean => TEST_NAME.test(nameOf(name));
  const isModule = (piece: Piece): boolean =>
    programs.some((other) => !isTest(other) && imports(other, piece) && !imports(piece, other));
  const isSample = ({ source, sheets }: Piece): boolean => source.kind === 'draft' && !uses(sheets, ASKING);
  const isPasted = ({ source, sheets }: Piece): boolean =>
    source.kind === 'draft' && !PROGRAM_NAME.test(sheets[0].name);
  const lengthOf = ({ sheets }: Piece): number => sheets.reduce((sum, { text }) => sum + text.length, 0);
  return [isTest, isModule, isSample, isPasted]
    .reduce((left, isUnlikely) => (left.every(isUnlikely) ? left : left.filter((each) => !isUnlikely(each))), programs)
    .toSorted((a, b) => lengthOf(b) - lengthOf(a));
}
