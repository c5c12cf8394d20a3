/** Reads the examples out of the docs, so that tests can run them. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.js';

/** The fenced blocks of a Markdown file, in order. */
export function codeBlocks(file) {
  const blocks = readFileSync(join(ROOT, file), 'utf8').matchAll(/^```(\w*)\n(.*?)\n```$/gms);
  return [...blocks].map(([, language, code]) => ({ language, code }));
}

/** Matches the whole of some output as a page shows it, where a line that is only "…" stands for any lines. */
export function patternOf(shown) {
  const parts = shown.trim().split(/^…$\n?/m);
  return new RegExp(`^${parts.map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('[^]*')}$`);
}
