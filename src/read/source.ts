/** Tells the kinds of file apart, and hands each to its reader, which is loaded only when a file needs it. */

import type { Program } from '../python/machine/machine.js';
import type { Draft } from '../world/draft.js';
import type { Maze } from '../world/maze.js';
import { InputError, inputError, type Problem } from '../world/source.js';
import { withCommas } from '../world/text.js';
import type { World } from '../world/world.js';
import { decodeText } from './decode.js';
import { LISTING_TITLE } from './diagram/listing.js';
import type { Extract, TextDoubt } from './documents/doubt.js';
import { PICTURE, SHAPE } from './documents/layout.js';
import { languageByName, languageByText, otherLanguage } from './languages.js';
import type { Parts, ReadFile } from './yaml/files.js';

/** What a file turned out to be. `text` is what line numbers refer to: for a document, the text taken out of it. */
export type SourceFile = {
  readonly text: string;
  /** For a document: the lines of `text` that may not be as they were typed. */
  readonly doubts?: readonly TextDoubt[];
} & (
  | { readonly kind: 'game'; readonly world: World; readonly parts?: Parts }
  | { readonly kind: 'maze'; readonly maze: Maze }
  /** A draft in Python is also a program. It has no map until that is run: see `check/program/map`. */
  | {
      readonly kind: 'draft';
      readonly draft: Draft;
      readonly program?: Program;
      /** For a program between code fences: the rest of the text. The program's own text is blank there. */
      readonly prose?: string;
    }
  /** `language` is set for code in one that cannot be checked. */
  | { readonly kind: 'none'; readonly language?: string }
);

/** Gives nothing, to pass the text on to the next reader. `isOwned` says that the file's name is one of its own. */
type Reader = (
  text: string,
  isOwned: boolean,
  sibling: Program['sibling'],
  readFile?: ReadFile,
) => Promise<SourceFile | false | undefined>;

/** The most text that a draft may hold. Real ones hold about a hundredth of this. */
export const LONGEST_DRAFT = 1024 * 1024;

/** The most rooms, exits and items that a draft may have in all. Each fix is tried on the whole map. */
const LARGEST_DRAFT_MAP = 20_000;

/** How much of a file is looked at to tell what it is. */
const SAMPLE = 64 * 1024;

/** The names of game files, of students' programs, and of what else they hand in besides documents. */
export const GAME_NAME = /\.ya?ml$/i;
export const PROGRAM_NAME = /\.pyw?$/i;
export const DESIGN_NAME = /\.(?:txt|md|pseudo|doc|pages)$/i;
export const MAP_NAME = /\.(?:drawio|dio)(?:\.(?:png|svg|xml))?$/i;

/** Every reader, in the order in which they are tried. A file with a name that one owns starts at that one. */
const READERS: readonly (readonly [read: Reader, owns?: RegExp])[] = [
  [asGame, GAME_NAME],
  [asMaze],
  [asPython, PROGRAM_NAME],
  [asPseudocode],
];

/** Reads a game, a maze or a draft. Throws an `InputError` for a file that is meant as one and cannot be read. */
export async function readSource(
  input: Uint8Array | string | Extract,
  fileName = '',
  sibling?: Program['sibling'],
  readFile?: ReadFile,
): Promise<SourceFile> {
  const given = typeof input === 'string' ? { text: await typedText(input), doubts: [] } : input;
  const { text, doubts } = 'text' in given ? given : await sourceExtract(given, fileName);
  const owner = READERS.findIndex(([, owns]) => owns?.test(fileName));
  const mayBePasted = owner < 0 && !looksLikeGame(text);
  const named = text.startsWith(LISTING_TITLE) ? undefined : languageByName(fileName);
  const language = named ?? (mayBePasted ? languageByText(text.slice(0, SAMPLE)) : undefined);
  if (language) return { kind: 'none', text, language };
  const doubted = doubts.length > 0 && { doubts };
  for (const [at, [read]] of READERS.entries()) {
    const source = at >= owner && (await read(text, at === owner, sibling, readFile));
    if (source && source.kind === 'draft') refuseHugeMap(source.draft);
    if (source) return { ...source, ...(doubted && { doubts: [...doubts, ...(source.doubts ?? [])] }) };
  }
  return { kind: 'none', text, ...doubted };
}

/** The text of a plain file or of a document, and the doubts about it. Throws an `InputError` when there is none. */
export async function sourceExtract(bytes: Uint8Array, fileName = ''): Promise<Extract> {
  if (!GAME_NAME.test(fileName)) {
    const map = await drawnMapText(bytes);
    if (map !== undefined) return { text: map, doubts: [] };
    const extract = await (await import('./documents/document.js')).readDocument(bytes, fileName);
    if (extract) return extract;
  }
  // A film or a program shows itself in its first bytes, so it is refused before the rest is decoded.
  if (bytes.length > SAMPLE) decodeText(bytes.subarray(0, SAMPLE));
  return { text: decodeText(bytes), doubts: [] };
}

async function typedText(typed: string): Promise<string> {
  const text = typed.replace(/^\ufeff/, '');
  return (/^\s*</.test(text) && (await drawnMapText(new TextEncoder().encode(text)))) || text;
}

/** A diagram is XML or a PNG, so other files are spared loading its reader. */
async function drawnMapText(bytes: Uint8Array): Promise<string | undefined> {
  const mayBeDiagram = /<mx|<svg|^.PNG/.test(String.fromCharCode(...bytes.subarray(0, 1024)).replaceAll('\0', ''));
  return mayBeDiagram ? (await import('./diagram/diagram.js')).diagramText(bytes) : undefined;
}

/** Whether the text is meant as a game file, even one that cannot be read. Other YAML is not. */
export function looksLikeGame(text: string): boolean {
  // A game that was copied from a page may have the fence still around it, with nothing else.
  const isFenced = text.trimStart().startsWith('```') && text.trimEnd().endsWith('```');
  const sample = (isFenced ? text.trim().slice(0, -3).replace(/^.*/, '') : text).slice(0, SAMPLE);
  // A game may also be written as JSON, where the keys are quoted and need not start a line.
  const opening = /^\s*(?:(?:#|\/\/).*[\r\n]\s*)*\{/.test(sample) ? '"' : '^';
  const hasKey = (key: string, value = ''): boolean =>
    new RegExp(`${opening}(?:${key})"?: *${value}`, 'm').test(sample);
  // Notes on a game may quote a whole one in a code fence.
  if (/^```/m.test(sample)) return false;
  if (hasKey('format', '\\d')) return hasKey('title|start|rooms|grid|include');
  return hasKey('rooms|grid') && hasKey('start', '\\S') && /\b(?:exits|width)"?:/.test(sample);
}

const IMPORT = /^[ \t\ufeff]*(?:from +([\w.]+) +)?import +([\w.,* ]+)|__import__\(['"](\w+)/gm;

/** The text of each module beside a program that it imports, directly or not, by name. The program need not compile. */
export function modulesOf(text: string, sibling: Program['sibling']): Map<string, string> {
  const modules = new Map<string, string>();
  const texts = [text];
  for (const own of texts) {
    for (const [, from, list = '', called] of own.matchAll(IMPORT)) {
      const listed = (called ?? list).split(',').map((each) => each.trim().split(' ')[0] as string);
      for (const name of from ? [from, ...listed.map((each) => `${from}.${each}`)] : listed) {
        const found = modules.has(name) || !/^\w+(?:\.\w+)*$/.test(name) ? undefined : sibling?.(name);
        if (found === undefined) continue;
        modules.set(name, found);
        texts.push(found);
      }
    }
  }
  return modules;
}

/** The JSON files beside a program that its texts name. One may hold its map. */
export function jsonFilesOf(texts: readonly string[], sibling: Program['sibling']): { file: string; text: string }[] {
  const names = texts.flatMap((text) => [...text.matchAll(/['"](?:\.\/)?([\w ./-]{1,200}\.json)['"]/gi)]);
  return [...new Set(names.map(([, name]) => name as string))].flatMap((file) => {
    const text = sibling?.(`./${file}`);
    return text ? { file, text } : [];
  });
}

/** The problem of a file with no game in it. */
export const NO_GAME: Problem = {
  message: 'I found no game in this file',
  remedy:
    'give a game file, a maze, or Python or pseudocode that moves a player between rooms; if it is a flowchart, type out its steps',
};

/** The same, for a document whose game may be in its pictures. */
export const ONLY_DRAWN: Problem = {
  message: 'I found no game in the text of this file, and could not read its pictures or drawings',
  remedy: 'type out the steps of a flowchart; for a map, give its draw.io file, or type out its exits',
};

/** Why a file has no game: it is in another language, its work may be in pictures, or else `NO_GAME`. */
export function whyNoGame({ language, text }: SourceFile & { readonly kind: 'none' }): Problem {
  if (language) return otherLanguage(language);
  return text.includes(PICTURE) || text.includes(SHAPE) ? ONLY_DRAWN : NO_GAME;
}

/** The problem of a text that is neither a game nor a maze, and is too long to be anybody's draft. */
export const TOO_LONG: Problem = {
  message: 'the file is longer than the limit of 1 MB for a draft',
  remedy: 'check that it is the right file',
};

/** Throws an `InputError` for a draft with more rooms, exits and items than can be checked. */
export function refuseHugeMap({ rooms }: Draft): void {
  if (rooms.reduce((sum, { exits, items }) => sum + 1 + exits.length + items.length, 0) <= LARGEST_DRAFT_MAP) return;
  const message = `the draft has more than the limit of ${withCommas(LARGEST_DRAFT_MAP)} rooms, exits and items`;
  throw inputError(message, 'check a part of it, or write it as a game file');
}

async function asGame(text: string, isOwned: boolean, _sibling: unknown, readFile?: ReadFile): ReturnType<Reader> {
  if (!isOwned && !looksLikeGame(text)) return false;
  return { kind: 'game', ...(await import('./yaml/read-game.js')).readGameFile(text, readFile) };
}

async function asMaze(text: string): ReturnType<Reader> {
  const { looksLikeMaze, readMaze } = await import('./maze/index.js');
  return looksLikeMaze(text) && { kind: 'maze', text, maze: readMaze(text) };
}

async function asPython(text: string, isOwned: boolean, sibling: Program['sibling']): ReturnType<Reader> {
  if (text.length > LONGEST_DRAFT) throw new InputError([TOO_LONG]);
  const { isPythonGame, looksLikePython, UNMAPPED } = await import('./python/index.js');
  const isGame = (code: string): boolean => isPythonGame(code, [...modulesOf(code, sibling).values()]);
  const draftOf = (code: string) =>
    ({ kind: 'draft', text, draft: UNMAPPED, program: { file: '__main__.py', text: code, sibling } }) as const;
  // Python itself refuses a .py file that has a fence in it.
  const fenced = !isOwned && /```|~~~/.test(text) && (await import('./python/fenced.js')).fencedProgram(text);
  if (fenced && isGame(fenced.code)) {
    const { code, prose, doubts } = fenced;
    return { ...draftOf(code), prose, ...(doubts.length > 0 && { doubts }) };
  }
  // Some students type their pseudocode into a .py file, and some pseudocode is very nearly Python.
  return (isOwned || looksLikePython(text)) && isGame(text)
    ? draftOf(text)
    : isOwned && looksLikePython(text) && { kind: 'none', text };
}

async function asPseudocode(text: string): ReturnType<Reader> {
  const draft = (await import('./pseudocode/read.js')).readPseudocode(text);
  return draft && { kind: 'draft', text, draft };
}
