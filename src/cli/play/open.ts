/** Opens a session on a file that has been read. */
import { Session, type SessionOptions } from '../../engine/session.js';
import { refuseUndefinedRooms } from '../../engine/start.js';
import { aboutFile } from '../failure.js';
import type { LoadedWorld } from '../load.js';

/** Throws a `FileError` for a game with an exit to an undefined room, or for a start room that it does not have. */
export function openSession({ world, name, text, kind }: LoadedWorld, options: SessionOptions): Session {
  return aboutFile(name, text, () => {
    refuseUndefinedRooms(world);
    // For a draft, the start was a correction, and has been made already.
    return new Session(world, { ...options, start: kind === 'draft' ? undefined : options.start });
  });
}

/** The game as a television that writes text should be given it. The parser is loaded only for one with `markup`. */
export async function forReading(loaded: LoadedWorld): Promise<LoadedWorld> {
  if (!loaded.world.markup) return loaded;
  return { ...loaded, world: (await import('../../read/markup.js')).withMarkupRead(loaded.world) };
}
