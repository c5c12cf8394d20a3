/** A proof that a command wins says nothing if no player would type it. These holes are about what is fair to ask. */
import { known } from '../../engine/catalogue.js';
import { groupBy } from '../../world/lists.js';
import type { Rule } from '../../world/rule.js';
import type { CheckContext } from '../check-world.js';
import type { Hole } from '../holes/hole.js';
import { roundaboutHoles } from '../holes/shadows.js';
import { sourcesOf } from '../needs/sources.js';
import { secretHoles } from './clues.js';
import { misspeltHoles, misspeltSynonymHoles, namesakeHoles, unfilledHoles } from './names.js';

/** The holes of a game that are in its words and its score. */
export function fairnessHoles(context: CheckContext): Hole[] {
  const misspelt = [misspeltHoles, unfilledHoles, misspeltSynonymHoles].flatMap((find) => find(context));
  // A misspelt word has no clue either, and that is no news.
  const slips = new Set(misspelt.map((hole) => 'word' in hole && hole.word));
  const secrets = secretHoles(context).filter(
    (hole) => !('secret' in hole && hole.secret.words.every((word) => slips.has(word))),
  );
  const holes = [...misspelt, ...namesakeHoles(context), ...roundaboutHoles(context.searcher, context), ...secrets];
  // The copies of a `{thing}` rule share their words, and so their holes.
  const { copies } = sourcesOf(context.game);
  const keyOf = (hole: Hole): unknown => {
    const [first] = copies.get(hole.parts?.[0] as Rule) ?? [];
    return first ? JSON.stringify([hole.code, first.at, hole.code === 'unknown-word' && hole.word]) : hole;
  };
  return groupBy(holes, keyOf).map(([first]) => first);
}

/** The hole of a game that is never won with its `maxScore`. */
export function scoreHoles({ game: { catalogue }, found }: CheckContext): Hole[] {
  if (found.gaveUp || found.winningScores.length === 0) return [];
  const score = known(catalogue.variables, 'score');
  const best = found.winningScores.reduce((a, b) => Math.max(a, b));
  if (score.kind !== 'number' || best >= score.max) return [];
  return [{ code: 'score-unreachable', subject: { at: score.at }, cause: 'best score', best, most: score.max }];
}
