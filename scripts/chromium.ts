/** Starts the Chromium that is on this machine, for the browser tests, the benchmark and the docs' picture. */
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** With these, Chromium draws the same on any machine, and does nothing on the network of its own accord. */
export const CHROMIUM_FLAGS = [
  '--disable-gpu',
  '--disable-lcd-text',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
];

/** The program named by `CHROMIUM`, or else the first one on `PATH`. Undefined if there is none. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM || findOnPath(NAMES);
}

/** The first of these programs that is on `PATH`. */
export function findOnPath(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** A headless Chromium. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath, args: CHROMIUM_FLAGS });
}
