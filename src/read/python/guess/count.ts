/** Guesses how many items the win asks for. */
import type { Reading } from '../../../world/draft.js';
import { type Expression, lastName } from '../syntax/tree.js';
import type { News, Surface } from './surface.js';

const NUMBERS = ['two', 'three', 'four', 'five', 'six', 'seven', 'eight', 'nine', 'ten', 'eleven', 'twelve'];
const INSTRUCTION = new RegExp(
  String.raw`\b(?:collect|gather|find)(?:ing)? (?:all )?(?:of )?(?:the )?([2-9]|1\d|${NUMBERS.join('|')}) \p{L}`,
  'iu',
);
const BAG = /inv|item|bag|pack|collect/i;
/** Their lengths and values are compared with small numbers too. */
const NOT_A_BAG = /command|cmd|input|word|move|choice|part|split|token|action|health|life|lives|hp\b/i;
const MIRRORED: Readonly<Record<string, string>> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
/** A test for fewer items by name is more often a lock than the win. */
const FEWEST_NAMES = 3;
/** How many names and sums a number is followed through. */
const DEEPEST_NUMBER = 4;

/** A test of how many there are of something. */
interface Comparison {
  readonly test: Expression;
  /** What is counted is named like an inventory. */
  readonly isBag: boolean;
  /** The test holds when there are too few, as `< 6` does. */
  readonly meansTooFew: boolean;
  /** The lowest number on the far side of the test: `> 7`, `<= 7` and `< 8` all give 8. */
  readonly count: Reading<number>;
}

/** Whether an expression is a length, or is named like a count of items. */
export function isCount(expression: Expression): boolean {
  return isLength(expression) || /count|num|total|collected/i.test(lastName(expression) ?? '');
}

/** The count that the code asks for. The inventory's size, tested where the game is won, is the best sign of it. */
export function guessCount(surface: Surface): Reading<number> | undefined {
  const comparisons = surface.expressions.flatMap((part) => comparisonOf(part, surface) ?? []);
  const byTest = new Map(comparisons.map((comparison) => [comparison.test, comparison]));
  const beside = (ending: keyof News): Comparison[] =>
    surface.tests.flatMap(({ parts, body, otherwise }) => {
      const own = parts.flatMap((part) => byTest.get(part) ?? []);
      if (own.length === 0) return [];
      const [ifSo, ifNot] = [surface.newsIn(body), surface.newsIn(otherwise)];
      return own.filter(({ meansTooFew }) => (meansTooFew === (ending === 'loses') ? ifSo : ifNot)[ending]);
    });
  const isOfBag = ({ isBag }: Comparison): boolean => isBag;
  const winning = beside('wins');
  return (
    highest(winning.filter(isOfBag)) ??
    listedCount(surface) ??
    highest(beside('loses').filter(isOfBag)) ??
    highest(comparisons.filter(isOfBag)) ??
    highest(winning) ??
    requiredCount(surface)
  );
}

/** The count that the instructions give, as in "Collect all six items". The code may well not agree. */
export function promisedCount(surface: Surface): Reading<number> | undefined {
  for (const part of surface.expressions) {
    const word = part.kind === 'literal' ? INSTRUCTION.exec(String(part.value))?.[1] : undefined;
    if (word) return surface.guess(Number(word) || NUMBERS.indexOf(word.toLowerCase()) + 2, part);
  }
  return undefined;
}

function highest(comparisons: readonly Pick<Comparison, 'count'>[]): Reading<number> | undefined {
  return comparisons.map(({ count }) => count).sort((a, b) => b.value - a.value)[0];
}

function comparisonOf(test: Expression, surface: Surface): Comparison | undefined {
  if (test.kind !== 'operation' || !/^(?:[=!]=|[<>]=?)$/.test(test.operator)) return undefined;
  const [left, right] = test.operands;
  if (!left || !right) return undefined;
  const isMirrored = left.kind === 'literal';
  const [side, limit] = isMirrored ? [right, left] : [left, right];
  const name = nameCounted(side, surface);
  const size = numberOf(limit, surface, DEEPEST_NUMBER);
  const isBag = BAG.test(name);
  if (size === undefined || size < 2 || !(isBag || (isCount(side) && !NOT_A_BAG.test(name)))) return undefined;
  const operator = (isMirrored && MIRRORED[test.operator]) || test.operator;
  const isOneShort = operator === '>' || operator === '<=';
  return { test, isBag, meansTooFew: /^[<!]/.test(operator), count: surface.guess(size + Number(isOneShort), limit) };
}

function listedCount(surface: Surface): Reading<number> | undefined {
  for (const { name, value } of surface.bindings) {
    const isOfNeeds = /required|needed|^win|_win|to_?(?:defeat|beat)|defeat_?items/i.test(name);
    if (isOfNeeds && value.kind === 'row' && value.items.length > 1) return surface.guess(value.items.length, value);
  }
  return undefined;
}

/** The most things that one test looks for in the inventory: `'Rope' in bag and 'Lamp' in bag`, or `needs.issubset(bag)`. */
function requiredCount(surface: Surface): Reading<number> | undefined {
  const isBag = (side: Expression | undefined): boolean => side !== undefined && BAG.test(nameCounted(side, surface));
  const sizeOf = (part: Expression): number => {
    if (part.kind === 'operation' && part.operator === 'in') {
      return Number(part.operands[0]?.kind === 'literal' && isBag(part.operands[1]));
    }
    if (part.kind !== 'call' || part.callee.kind !== 'attribute' || part.callee.name !== 'issubset') return 0;
    return (isBag(part.args[0]?.value) && numberOf(part.callee.base, surface, DEEPEST_NUMBER)) || 0;
  };
  const counts = surface.tests.flatMap(({ parts }) => {
    const asksForAny = parts.some((part) => part.kind === 'operation' && part.operator === 'or');
    const size = parts.reduce((sum, part) => sum + sizeOf(part), 0);
    return parts[0] && !asksForAny && size >= FEWEST_NAMES ? [{ count: surface.guess(size, parts[0]) }] : [];
  });
  return highest(counts);
}

/** The `bag` of `len(bag)`, `player.bag` or `state['bag']`. */
function nameCounted(side: Expression, surface: Surface): string {
  const counted = side.kind === 'call' ? side.args[0]?.value : side;
  return (counted && (counted.kind === 'index' ? surface.textOf(counted.key) : lastName(counted))) ?? '';
}

function numberOf(expression: Expression | undefined, surface: Surface, depth: number): number | undefined {
  if (!expression || depth === 0) return undefined;
  const inner = (part: Expression | undefined): number | undefined => numberOf(part, surface, depth - 1);
  switch (expression.kind) {
    case 'literal':
      return Number.isInteger(expression.value) ? Number(expression.value) : undefined;
    case 'row':
      return expression.items.length;
    case 'dict':
      return expression.pairs.length;
    case 'call':
      return inner(expression.args[0]?.value);
    case 'operation': {
      const [whole, less] = expression.operator === '-' ? expression.operands.map(inner) : [];
      return whole === undefined || less === undefined ? undefined : whole - less;
    }
    default:
      return inner(surface.firstValue(expression));
  }
}

function isLength(expression: Expression): boolean {
  return expression.kind === 'call' && lastName(expression.callee) === 'len';
}
