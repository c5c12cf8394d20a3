/**
 * Tells the kinds of file apart, and hands each to its reader. The name settles it for YAML and for
 * Python; anything else is told by its content. Each reader is loaded only when a file needs it.
 */
import type { Draft } from '../world/draft.js';
import type { Maze } from '../world/maze.js';
import { InputError, type Problem } from '../world/source.js';
import type { World } from '../world/world.js';
import { decodeText } from './decode.js';

/** What a file turned out to be. `text` is what line numbers refer to: for a document, the text taken out of it. */
export type SourceFile = { readonly text: string } & (
  | { readonly kind: 'game'; readonly world: World }
  | { readonly kind: 'maze'; readonly maze: Maze }
  | { readonly kind: 'draft'; readonly draft: Draft }
  | { readonly kind: 'none' }
);

/** The most text that a draft may hold. Real ones hold about a hundredth of this. */
const LONGEST_DRAFT = 1024 * 1024;

/** How much of a file is looked at to tell what it is. */
const SAMPLE = 64 * 1024;

const YAML_NAME = /\.ya?ml$/i;
const PYTHON_NAME = /\.pyw?$/i;

/** Code in these languages has enough `if` and `while` to pass for pseudocode, and would be misread. */
const OTHER_LANGUAGE_NAME = /\.(?:c|cc|cpp|cs|css|go|h|hpp|html?|java|[cm]?jsx?|kt|lua|php|rb|rs|sh|swift|tsx?|xml)$/i;

/**
 * Reads a game, a maze or a draft from a file's bytes or text. Throws an `InputError` for a file
 * that is meant as one of these and cannot be read.
 */
export async function readSource(input: Uint8Array | string, fileName = ''): Promise<SourceFile> {
  const text = typeof input === 'string' ? input.replace(/^\ufeff/, '') : await sourceText(input, fileName);
  if (OTHER_LANGUAGE_NAME.test(fileName)) return { kind: 'none', text };
  if (!PYTHON_NAME.test(fileName)) {
    if (YAML_NAME.test(fileName) || looksLikeGame(text)) {
      const { readGame } = await import('./yaml/read-game.js');
      return { kind: 'game', text, world: readGame(text) };
    }
    const { looksLikeMaze, readMaze } = await import('./maze/index.js');
    if (looksLikeMaze(text)) return { kind: 'maze', text, maze: readMaze(text) };
  }
  const draft = await readDraft(text, fileName);
  return draft ? { kind: 'draft', text, draft } : { kind: 'none', text };
}

/** The text of a plain file or of a document. Throws an `InputError` when there is none to be had. */
export async function sourceText(bytes: Uint8Array, fileName = ''): Promise<string> {
  if (!YAML_NAME.test(fileName)) {
    const { documentText } = await import('./documents/document.js');
    const text = await documentText(bytes, fileName);
    if (text !== undefined) return text;
  }
  // A film or a program shows itself in its first bytes, so it is refused before the rest is decoded.
  if (bytes.length > SAMPLE) decodeText(bytes.subarray(0, SAMPLE));
  return decodeText(bytes);
}

/** Whether the text is meant as a game file, even one that cannot be read. Other YAML is not. */
export function looksLikeGame(text: string): boolean {
  const sample = text.slice(0, SAMPLE);
  // A game may also be written as JSON, where the keys are quoted and need not start a line.
  const opening = /^\s*\{/.test(sample) ? '"' : '^';
  const hasKey = (key: string, value = ''): boolean =>
    new RegExp(`${opening}(?:${key})"?: *${value}`, 'm').test(sample);
  // Notes on a game may quote a whole one in a code fence.
  if (/^```/m.test(sample)) return false;
  if (hasKey('format', '\\d')) return hasKey('title|start|rooms|grid');
  return hasKey('rooms|grid') && hasKey('start', '\\S') && /\b(?:exits|width)"?:/.test(sample);
}

/** The problem of a file with no game in it. */
export const NO_GAME: Problem = {
  message: 'I found no game in this file',
  remedy:
    'give a game file, a maze, or Python or pseudocode that moves a player between rooms; if it is a flowchart, type out its steps',
};

/** The problem of a text that is neither a game nor a maze, and is too long to be anybody's draft. */
export const TOO_LONG: Problem = {
  message: 'the file is longer than the limit of 1 MB for a draft',
  remedy: 'check that it is the right file',
};

/** The refusal of a file with no game in it. */
export function noGame(): InputError {
  return new InputError([NO_GAME]);
}

async function readDraft(text: string, fileName: string): Promise<Draft | undefined> {
  if (text.length > LONGEST_DRAFT) throw new InputError([TOO_LONG]);
  const { looksLikePython, readPython } = await import('./python/index.js');
  const isNamedPython = PYTHON_NAME.test(fileName);
  const draft = isNamedPython || looksLikePython(text) ? readPython(text) : undefined;
  // Some students type their pseudocode into a .py file, and some pseudocode is very nearly Python.
  if (draft || (isNamedPython && looksLikePython(text))) return draft;
  const { readPseudocode } = await import('./pseudocode/read.js');
  return readPseudocode(text);
}
