/**
 * A play in the form that outlasts the page. It holds what was shown and where each command led,
 * and not the commands to play again, which another version of the game would answer differently.
 */
import type { Game } from '../../engine/model.js';
import { restoreParts } from '../../engine/restore.js';
import { checkedSave, type Save, toSave } from '../../engine/save.js';
import type { Moment, Session } from '../../engine/session.js';
import { InputError } from '../../world/source.js';
import type { Story } from './transcript.js';

/** A moment, as the parts of its save that differ from the save before. The first step is a whole save. */
export type PlaceStep = Partial<Save> & Pick<Moment, 'command' | 'ending'>;

/** All that a player has on the page. */
export interface Place {
  readonly seed: number;
  readonly story: Story;
  /** Every moment that undo can reach, and then the present one. */
  readonly steps: readonly PlaceStep[];
  /** The name and the JSON of each save. */
  readonly saves: readonly (readonly [string, string])[];
}

/** A moment always follows the same one, so its step is worked out once. */
const knownSteps = new WeakMap<Moment, PlaceStep>();

/** The history of a session as steps. */
export function stepsOf({ game, history }: Pick<Session, 'game' | 'history'>): PlaceStep[] {
  return history.map((moment, index) => {
    const { command, ending } = moment;
    const earlier = history[index - 1];
    if (!earlier) return { ...toSave(game, moment), command, ending };
    let step = knownSteps.get(moment);
    if (!step) {
      const [before, after] = [toSave(game, earlier), toSave(game, moment)];
      const tables = { things: changes(before.things, after.things), vars: changes(before.vars, after.vars) };
      step = { ...changes(before, after), ...tables, command, ending };
      knownSteps.set(moment, step);
    }
    return step;
  });
}

function changes<Table extends object>(before: Table, after: Table): Table {
  const entries = Object.entries(after) as [keyof Table, unknown][];
  return Object.fromEntries(
    entries.filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(before[key])),
  ) as Table;
}

/** Each step as a whole save. Throws an `InputError` if they are damaged. */
export function wholeSteps(steps: readonly PlaceStep[]): (Save & PlaceStep)[] {
  let save: Save | undefined;
  return steps.map((step) => {
    const tables = { things: { ...save?.things, ...step.things }, vars: { ...save?.vars, ...step.vars } };
    save = checkedSave({ ...save, ...step, ...tables });
    return { ...save, command: step.command, ending: step.ending };
  });
}

/**
 * The moments that steps stand for, in a game that may have changed. A thing or a variable that
 * does not fit starts afresh, and a moment in a room that has gone is left out. `misfit` is the
 * save of the last step, if either happened to it.
 */
export function historyIn(game: Game, steps: readonly PlaceStep[]): { history: Moment[]; misfit: Save | undefined } {
  const history: Moment[] = [];
  let misfit: Save | undefined;
  for (const { command, ending, ...save } of wholeSteps(steps)) {
    const attempt = (part: () => void): void => {
      try {
        part();
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        misfit = save;
      }
    };
    misfit = undefined;
    attempt(() => history.push({ ...restoreParts(game, save, attempt), command, ending }));
  }
  return { history, misfit };
}
