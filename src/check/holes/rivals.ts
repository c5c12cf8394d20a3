/** Finds the rules that never run only because, whenever they could, an earlier rule answers in their place. */
import type { Game } from '../../engine/game.js';
import { allOf, type Condition, conditionText, not, testsIn } from '../../world/condition.js';
import type { Rule } from '../../world/rule.js';
import type { PlacedRule } from '../../world/walk.js';
import type { CheckContext } from '../check-world.js';
import { sourcesOf } from '../needs/sources.js';
import { everTrue } from '../survey.js';

/** How many earlier rules are taken into account. */
const MOST_RIVALS = 8;

/** Conditions are compared by trying every way in which their tests could come out. */
const MOST_TESTS = 10;

/** By rule that is known never to run: the earlier rules that answer in its place, if any do. */
export function rivalsOf({ game, found, searcher }: CheckContext, dead: readonly PlacedRule[]): Map<Rule, Rule[]> {
  const rivals = new Map<Rule, Rule[]>();
  const probes = new Map<Condition, { rule: Rule; rival: Rule }>();
  searcher.map(dead, (placed) => {
    const { rule } = placed;
    const { earlier, atHand } = contestOf(game, placed);
    const ran = earlier.filter((rival) => found.rulesRun.has(rival)).slice(0, MOST_RIVALS);
    const plain = ran.length > 0 && (isOnlyRival(game, rule, ran) ? ran : plainRivals(rule, ran));
    if (plain) rivals.set(rule, plain);
    if (plain || !atHand) return;
    for (const [at, rival] of ran.entries()) {
      const passed = ran.slice(0, at).map((each) => not(readiness(each)));
      probes.set({ kind: 'and', operands: [...atHand, readiness(rule), ...passed, readiness(rival)] }, { rule, rival });
    }
  });
  const seen = everTrue(game.world, [...probes.keys()], (probed) => searcher.proveIfCheap('explaining', probed));
  for (const [probe, { rule, rival }] of probes) {
    if (seen?.has(probe)) rivals.set(rule, [...(rivals.get(rule) ?? []), rival]);
  }
  return rivals;
}

/** The rules that are tried before one, however it is set off, and what its command needs at hand. */
function contestOf(game: Game, placed: PlacedRule): { earlier: readonly Rule[]; atHand?: Condition[] } {
  const before = (rules: readonly Rule[]): readonly Rule[] => rules.slice(0, rules.indexOf(placed.rule));
  if (placed.on === 'enter') return { earlier: before(placed.room.enter) };
  const [action, ...others] = sourcesOf(game).actions.get(placed.rule) ?? [];
  if (placed.on !== 'command' || placed.rule.wildcard || !action) return { earlier: [] };
  return {
    earlier: before(action.rules).filter((rival) => others.every(({ rules }) => before(rules).includes(rival))),
    atHand: action.things.map((thing) => ({ kind: 'here', thing: game.world.things[thing]?.id as string })),
  };
}

/** A rule that is always ready can have been passed over only for the one rival that ran, if that has no other command. */
function isOnlyRival(game: Game, rule: Rule, [rival, other]: readonly Rule[]): boolean {
  const { actions } = sourcesOf(game);
  const isShared = rival && actions.get(rival)?.every((action) => actions.get(rule)?.includes(action));
  return !rule.condition && !rule.once && !other && isShared === true;
}

function readiness({ condition, once, id = '' }: Rule): Condition {
  return allOf([condition, once ? not({ kind: 'done', rule: id }) : undefined]) ?? { kind: 'and', operands: [] };
}

/** Whether a rule holds whenever another does, so that putting it first would only leave the other dead. */
export function outranks(rule: Rule, other: Rule): boolean {
  return plainRivals(other, [rule]) !== undefined;
}

/** The rivals that between them hold whenever the rule does, going by the wording of the conditions alone. */
function plainRivals(rule: Rule, rivals: readonly Rule[]): Rule[] | undefined {
  const tests = [...new Set([rule, ...rivals].flatMap((each) => testsIn(readiness(each)).map(conditionText)))];
  if (tests.length > MOST_TESTS) return undefined;
  const winners = new Set<Rule | undefined>();
  for (let truths = 0; truths < 2 ** tests.length; truths++) {
    const holds = (condition: Condition): boolean => {
      if (condition.kind === 'not') return !holds(condition.operand);
      if ('operands' in condition) return condition.operands[condition.kind === 'and' ? 'every' : 'some'](holds);
      return ((truths >> tests.indexOf(conditionText(condition))) & 1) === 1;
    };
    if (holds(readiness(rule))) winners.add(rivals.find((rival) => holds(readiness(rival))));
  }
  return winners.size === 0 || winners.has(undefined) ? undefined : rivals.filter((rival) => winners.has(rival));
}
