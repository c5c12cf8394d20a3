/** Plays small inline games, and gives back what a console would show. */
import { readFileSync } from 'node:fs';
import { Session } from '../src/engine/session.js';
import { readGame } from '../src/read/yaml/read-game.js';
import { wordEventIn } from '../src/television/adventure-wording.js';

/** The text of a bundled game. */
export const bundled = (name) => readFileSync(new URL(`../games/${name}.yaml`, import.meta.url), 'utf8');

/** A game from YAML without its `format` line. With no `start` it starts in `hall`, and with no `rooms` that is all there is. */
export function world(yaml) {
  const indent = /^ */.exec(yaml.replace(/^\n+/, ''))[0].length;
  const text = yaml.replace(new RegExp(`^ {${indent}}`, 'gm'), '');
  const defaults = Object.entries({ format: 1, start: 'hall', rooms: '{ hall: }' });
  const missing = defaults.filter(([key]) => !new RegExp(`^${key}:`, 'm').test(text));
  return readGame([text, ...missing.map(([key, value]) => `${key}: ${value}`)].join('\n'));
}

/**
 * Begins a play. `type('n; get lamp')` plays the commands and returns the story's answer to the last
 * one, without the room and the status. `screen` returns all that the last one showed.
 */
export function play(yaml, options = {}) {
  const session = new Session(world(yaml), options);
  const events = (commands) =>
    commands
      .split(';')
      .map((command) => session.send(command))
      .at(-1);
  const text = (shown) =>
    shown
      .flatMap((event) => wordEventIn(session.language, event))
      .map((line) => line.text)
      .join('\n');
  return {
    session,
    events,
    screen: (commands) => text(events(commands)),
    type: (commands) => text(events(commands).filter(({ kind }) => kind !== 'room' && kind !== 'status')),
    room: () => session.status.room.id,
    held: () => session.status.inventory.map(({ id }) => id),
    shown: () => Object.fromEntries(session.status.variables.map(({ id, value }) => [id, value])),
  };
}
