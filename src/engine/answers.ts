/** The two ways in which a built-in verb answers: it did the thing, or it refuses. */
import type { Deed, Named, Refusal } from './events.js';
import type { Scene } from './model.js';
import type { Outcome } from './store.js';
import { fillIn, named } from './view.js';

/** Tells of a deed done to up to two things. It has taken a turn. */
export function did(scene: Scene, deed: Deed, thing?: number, other?: number): Outcome {
  scene.narrator?.tell({ kind: 'did', deed, ...nameBoth(scene, thing, other) });
  return 'turn';
}

/** Refuses, in the usual words for `reason`. It is free. */
export function refuse(scene: Scene, reason: Refusal, thing?: number, other?: number): Outcome {
  scene.narrator?.tell({ kind: 'refused', reason, ...nameBoth(scene, thing, other) });
  return 'free';
}

/** Refuses in the author's words where there are any, and otherwise in the usual ones. */
export function refuseWith(scene: Scene, text: string | undefined, reason: Refusal, thing?: number): Outcome {
  if (text === undefined) return refuse(scene, reason, thing);
  scene.narrator?.tell({ kind: 'refused', reason, text: fillIn(scene, text), ...nameBoth(scene, thing) });
  return 'free';
}

/** Refuses because the thing is already in the state asked for. */
export function refuseAsDone(scene: Scene, thing: number, state: string): Outcome {
  scene.narrator?.tell({ kind: 'refused', reason: 'already', thing: named(scene, thing), word: state });
  return 'free';
}

function nameBoth(scene: Scene, thing?: number, other?: number): { thing?: Named; other?: Named } {
  return {
    ...(thing !== undefined && { thing: named(scene, thing) }),
    ...(other !== undefined && { other: named(scene, other) }),
  };
}
