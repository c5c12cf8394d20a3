/** All that the finders of holes share while one game is checked. */
import { Mender } from './mend.js';
import { Blockers } from './needs/blocker.js';
import { Outlook } from './needs/outlook.js';
import type { Searcher } from './searcher.js';
import type { Survey } from './survey.js';

/** The facts of a game, with the means to explain a hole and to try a fix. */
export interface Inquiry extends Survey {
  readonly searcher: Searcher;
  readonly mender: Mender;
  /** Explains what never happens from any start. A sound game never asks, and so never pays for it. */
  readonly blockers: () => Blockers;
}

/** Opens an inquiry into a surveyed game. */
export function inquire(searcher: Searcher, facts: Survey): Inquiry {
  const { game, origins, found, mapHoles } = facts;
  let blockers: Blockers | undefined;
  return {
    ...facts,
    searcher,
    mender: new Mender(searcher, facts),
    blockers() {
      blockers ??= new Blockers(new Outlook(searcher, game, origins, found.gaveUp ? undefined : found), mapHoles);
      return blockers;
    },
  };
}
