/** Names code in a language that cannot be checked. It has enough `if` and `while` to pass for pseudocode, and would be misread. */
import type { Problem } from '../world/source.js';

/** Each language, with the ends of its files' names, and perhaps a line that gives it away when it is pasted elsewhere. */
const LANGUAGES: readonly (readonly [name: string, extensions: string, line?: RegExp])[] = [
  ['Java', 'java', /^[ \t]*public static void main ?\( ?String/m],
  ['JavaScript', 'js mjs cjs jsx', /^[ \t]*(?:console\.log\(.*\)|const \w+ = require\(.*\));[ \t\r]*$/m],
  ['TypeScript', 'ts tsx'],
  ['C++', 'cpp cc cxx hpp', /^#include ?<iostream>/m],
  ['C', 'c h', /^#include ?<stdio\.h>/m],
  ['C#', 'cs', /^using System;/m],
  ['Go', 'go'],
  ['Kotlin', 'kt'],
  ['Lua', 'lua'],
  ['PHP', 'php'],
  ['Ruby', 'rb'],
  ['Rust', 'rs'],
  ['Swift', 'swift'],
  ['a shell script', 'sh'],
  ['a web page', 'htm html'],
  ['a style sheet', 'css'],
  ['XML', 'xml'],
];

/** The language that a file's name stands for, such as "Java". */
export function languageByName(fileName: string): string | undefined {
  const extension = /\.(\w+)$/.exec(fileName)?.[1]?.toLowerCase() ?? '';
  return LANGUAGES.find(([, extensions]) => extensions.split(' ').includes(extension))?.[0];
}

/** The language of code that was pasted into a document or a text file. */
export function languageByText(text: string): string | undefined {
  return LANGUAGES.find(([, , line]) => line?.test(text))?.[0];
}

/** The problem of a file in such a language. */
export function otherLanguage(language: string): Problem {
  return {
    message: `this is ${language}, which I cannot check`,
    remedy: 'give the game as Python, as pseudocode or as a game file',
  };
}
