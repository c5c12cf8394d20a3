/** What is said about a World that was made from something else, such as a student's draft. */
import type { Rule } from './rule.js';
import type { Room } from './world.js';

/** Something that was supplied, guessed or left out. */
export interface Note {
  /** One sentence. */
  readonly text: string;
  /** The part of the world that was supplied. Absent when the note is about the whole. */
  readonly part?: Room | Rule;
}
