/**
 * The last resort for a game in which everything needed can be had, and still no play wins: fuel
 * that runs out, or one coin for two slots. Each harmful effect is left out in turn, to see which
 * one's absence makes the game winnable.
 */
import type { Effect } from '../../world/rule.js';
import { flatEffects } from '../../world/walk.js';
import type { Inquiry } from '../inquiry.js';
import type { Explanation } from '../needs/explain.js';
import { sourcesOf } from '../needs/sources.js';
import { rewriteEffects } from '../probe.js';
import { theRule, theThing, thingById } from '../words.js';

/** Each costs a proof. */
const MOST_SUSPECTS = 12;

const NOTHING: Effect = { kind: 'say', text: '' };

/** An effect without which the game could be won from `start`, in words. */
export function findSpoiler(
  inquiry: Inquiry,
  start: string,
): Pick<Explanation, 'statement' | 'fix' | 'at'> | undefined {
  const { game, found, searcher } = inquiry;
  const suspects = [...sourcesOf(game).rules.values()]
    .filter(({ rule }) => found.rulesRun.has(rule))
    .flatMap((placed) =>
      flatEffects(placed.rule.effects).flatMap((effect) => {
        const harm = harmOf(inquiry, effect, theRule(placed));
        return harm ? [{ effect, ...harm, at: effect.at ?? placed.rule.at }] : [];
      }),
    );
  return suspects.slice(0, MOST_SUSPECTS).find(({ effect }) => {
    const spared = rewriteEffects({ ...game.world, starts: [start] }, (each) => (each === effect ? NOTHING : each));
    return searcher.proveIfCheap('explaining', spared)?.found.origins[0]?.winnable;
  });
}

function harmOf({ game }: Inquiry, effect: Effect, rule: string): Pick<Explanation, 'statement' | 'fix'> | undefined {
  if (effect.kind === 'lose' || effect.kind === 'reset') {
    const statement = `${rule} always ${effect.kind === 'lose' ? 'ends' : 'resets'} the game before it can be won`;
    return { statement, fix: 'make that rule wait longer, or make the way to the win shorter' };
  }
  if (effect.kind === 'remove') {
    const thing = theThing(thingById(game, effect.thing));
    const statement = `${rule} removes ${thing} while it is still needed`;
    return { statement, fix: `do not remove ${thing} there, or add a way to get ${thing} back` };
  }
  if (effect.kind !== 'add' || effect.amount >= 0) return undefined;
  const statement = `${rule} takes ${-effect.amount} from ${effect.variable}, and there is never enough left to win`;
  return { statement, fix: `take less from ${effect.variable} there, start it higher, or add a way to raise it` };
}
