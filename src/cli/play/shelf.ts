/** What `save` and `load` need of a place to keep saves, and the rules for a save's name. */
import { putSave } from '../../engine/save.js';
import type { Language } from '../../world/language/language.js';

/** Keeps saves by name. Both methods throw an `InputError` that the player is shown. */
export interface SaveShelf {
  /** Keeps the save that it replaces under `previousName`. Returns a sentence on where the saves went, or nothing. */
  put(name: string, json: string): Promise<string>;
  take(name: string): string;
}

/** Whether a save's name is the path of a file, and not a slot. */
export function isFileName(name: string): boolean {
  return /\.json$/i.test(name);
}

/** The name that the words after `save` or `load` give. */
export function saveName({ problem, say }: Language, command: 'save' | 'load', argument: string): string {
  const name = argument.replace(/^(["'])(.*)\1$/, '$2');
  if (command === 'save' && /\.previous$/i.test(name)) throw problem('save-reserved');
  if (isFileName(name)) return name;
  if (/^[\p{L}\p{M}\p{N} _-]{0,50}(\.previous)?$/iu.test(name)) return name.trim().toLowerCase() || say('save-default');
  throw problem('save-misnamed');
}

/**
 * The saves of a transcript, which can load only what it has saved itself, or it could not be
 * replayed. While it is recorded, they are also put on the player's `real` shelf.
 */
export function transcriptShelf({ problem }: Language, real?: SaveShelf): SaveShelf {
  const saves = new Map<string, string>();
  return {
    async put(name, json) {
      putSave(saves, name, json);
      return (await real?.put(name, json)) ?? '';
    },
    take(name) {
      const json = saves.get(name);
      if (json !== undefined) return json;
      throw problem('save-unrecorded', { name });
    },
  };
}
