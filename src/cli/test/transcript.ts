/**
 * The transcript file: a few `# key: value` lines that say how to replay it, and then what `play`
 * printed, with each command after `> `. A printed line that could be mistaken for either gets a
 * backslash in front.
 */
import type { SessionOptions } from '../../engine/session.js';
import { adventureTelevision } from '../../television/adventure-console.js';
import type { Corrections } from '../../world/draft.js';
import { nearest } from '../../world/nearest.js';
import { inputError, splitLines } from '../../world/source.js';
import { escapeUnprintable, listOf, printable, withCommas } from '../../world/text.js';
import type { LoadedWorld } from '../load.js';
import { Host } from '../play/host.js';
import { openSession } from '../play/open.js';
import { transcriptShelf } from '../play/shelf.js';

/** How a transcript was played. */
export interface Settings extends Corrections {
  /** A bundled name, or a path from the transcript's folder. */
  readonly game?: string;
  readonly seed?: number;
  readonly merciful?: boolean;
}

/** A transcript that has been read. */
export interface Transcript {
  readonly settings: Settings;
  /** The lines of settings and comments at the top, as written. */
  readonly header: readonly string[];
  readonly commands: readonly string[];
  /** Everything after the header. */
  readonly body: string;
}

const MOST_COMMANDS = 200_000;

const KEYS = ['game', 'seed', 'start', 'villain', 'needed', 'merciful'] as const;

/** The header for these settings. */
export function headerOf(settings: Settings): string[] {
  return KEYS.flatMap((key) => (settings[key] === undefined ? [] : [escaped(`# ${key}: ${settings[key]}`)]));
}

/** A setting must still name its file or its room, so what cannot be shown in a header is written as `\uXXXX`. */
function escaped(line: string): string {
  return escapeUnprintable(line).replaceAll('\n', '\\u000a');
}

/** Any other backslash stands for itself, as in a Windows path. */
function unescaped(value: string): string {
  return value.replace(/\\u(\w{4})/g, (written, code) => {
    const character = String.fromCharCode(Number.parseInt(code, 16));
    return escaped(character) === written ? character : written;
  });
}

/** A whole file. */
export function transcriptText(header: readonly string[], body: string): string {
  return `${header.map((line) => `${line}\n`).join('')}${header.length > 0 ? '\n' : ''}${body}`;
}

/** Reads a transcript. Line ends and spaces at the ends of lines make no difference. */
export function readTranscript(text: string): Transcript {
  const lines = splitLines(text).map((line) => line.trimEnd());
  const bodyStart = lines.findIndex((line) => line !== '' && !line.startsWith('#'));
  const top = (bodyStart === -1 ? lines : lines.slice(0, bodyStart)).map(escaped);
  const body = lines.slice(top.length);
  const commands = body.filter((line) => line.startsWith('>')).map((line) => line.slice(1).trim());
  if (commands.length > MOST_COMMANDS) {
    const message = `the transcript has more than the limit of ${withCommas(MOST_COMMANDS)} commands`;
    throw inputError(message, 'split it into shorter ones');
  }
  return {
    settings: Object.fromEntries(top.flatMap((line, index) => (line ? Object.entries(readSetting(line, index)) : []))),
    header: top.filter((line) => line !== ''),
    commands,
    body: `${body.join('\n').trimEnd()}\n`,
  };
}

function readSetting(line: string, index: number): Settings {
  const [, word, value = ''] = /^#\s*(\w+):\s*(.*)$/.exec(line) ?? [];
  const key = KEYS.find((each) => each === word?.toLowerCase());
  const at = { line: index + 1, column: 1, length: line.length };
  if (key === undefined) {
    if (word === undefined || !nearest(word, KEYS)) return {};
    throw inputError(`"${word}" is not a setting of a transcript`, `use ${listOf(KEYS, 'or')}`, at);
  }
  if (key === 'merciful') return { merciful: value.toLowerCase() === 'true' };
  if (key !== 'seed' && key !== 'needed') return { [key]: unescaped(value) };
  if (/^\d{1,10}$/.test(value)) return { [key]: Number(value) };
  throw inputError(`"${value}" is not a whole number`, `write a number after "${key}:"`, at);
}

/** Plays the commands, and returns the body of their transcript. It goes on past an ending, as `undo` may follow. */
export async function replay(
  loaded: LoadedWorld,
  settings: Settings,
  commands: readonly string[],
  watchers: Pick<SessionOptions, 'tracer' | 'quoted'> = {},
): Promise<string> {
  const lines: string[] = [];
  const session = openSession(loaded, { ...settings, ...watchers });
  const host = new Host(session, {
    television: adventureTelevision((line) => lines.push((/^[>#\\]/.test(line) ? `\\${line}` : line).trimEnd())),
    merciful: settings.merciful,
    openShelf: async () => transcriptShelf(session.language),
  });
  host.begin();
  for (const command of commands) {
    lines.push('', `> ${printable(command)}`.trimEnd());
    await host.send(command);
  }
  return `${lines.join('\n').trim()}\n`;
}
