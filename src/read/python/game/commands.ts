/**
 * Works out what a player must type to reach a step. The words to try come from the draft itself:
 * they are the texts that it compares its input with.
 */

import { titleCase } from '../logic/strings.js';
import type { State, Supposition } from '../logic/supposition.js';
import { type Input, type Step, type Term, termsWithin } from '../logic/terms.js';
import { entriesOf, isBox, UNKNOWN, type Value } from '../logic/values.js';
import { directionIn } from '../words.js';
import { type Answers, type Inquiry, NONSENSE, wordyParts } from './inquiry.js';

/** A way to give a command, such as "get " and a name at the first prompt. */
export interface Recipe {
  /** The answers that do not depend on the name. */
  readonly fixed: Answers;
  /** Absent for a command that names nothing, such as "search". */
  readonly slot?: { readonly input: Input; readonly prefix: string; readonly spelling: number };
}

/** What to search for. */
export interface Goal {
  readonly step: Step;
  readonly state: State;
  /** The ways to write the direction or the item that the command names. */
  readonly spellings: readonly string[];
  /** Answers that are settled already, such as the move that leads to the prompt. */
  readonly given?: Answers | undefined;
  /** What the draft writes down is worth a longer search than a guess, and a finding is always worth one. */
  readonly stake: 'guess' | 'written' | 'finding';
  /** The only verbs worth trying, once some are known to work. */
  readonly prefixes?: readonly string[] | undefined;
  /** True when the command must name it, as a move must. */
  readonly mustName: boolean;
  /** What the step stores, and whether that is what was wanted. */
  readonly value: Term;
  readonly accepts: (value: Value) => boolean;
}

interface Vocabulary {
  /** The prompt takes no name. */
  readonly isYesOrNo: boolean;
  /** Commands that are plainly meant whole, such as "collect item", or "move" before the question "Which way?". */
  readonly likeliest: readonly string[];
  readonly words: readonly string[];
  readonly prefixes: readonly string[];
  readonly bare: readonly string[];
}

/** How one search stands. */
interface Search {
  readonly visits: Map<string, number>;
  /** The search gives up when the budget is down to this. */
  readonly stopAt: number;
  /** Something was left untried, or could not be worked out. */
  doubt: boolean;
}

const COMPARISONS = new Set([
  '==',
  '!=',
  'in',
  'not in',
  '.startswith',
  '.endswith',
  '.get',
  'index',
  '.replace',
  '.removeprefix',
  '.find',
]);
const MOVING = /^(go|move|walk)/i;
const TAKING = /^(get|take|grab|pick|collect)/i;
/** How much work may go into searches that fail: for one step, in all, and for any one search however late. */
const WASTE = { guess: 12_000, written: 40_000, finding: 20_000, inAll: 200_000, least: 600 };
const MOST_WORDS = 60;
const MOST_EXPECTED = 12;
const MOST_PREFIXES = 14;
/** Many answers to one prompt lead alike to the next, so each prompt is searched this often at most. */
const MOST_VISITS = 2;

/** The answers that give a command. */
export function answersFor(
  { fixed, slot }: Recipe,
  spellings: readonly string[],
  spelling = slot?.spelling ?? 0,
): Answers {
  return slot ? new Map(fixed).set(slot.input, slot.prefix + (spellings[spelling] ?? spellings[0])) : fixed;
}

/** The verbs of some recipes, or undefined while none is known. */
export function prefixesOf(recipes: readonly Recipe[]): string[] | undefined {
  return recipes.length > 0 ? [...new Set(recipes.flatMap(({ slot }) => slot?.prefix ?? []))] : undefined;
}

/** The ways to write a direction. `key` is how the map writes it. */
export function directionSpellings(direction: string, key = titleCase(direction)): string[] {
  const short = direction.replace(/(north|south|east|west|up|down)/g, (word) => word.charAt(0));
  return [key, direction, titleCase(direction), direction.toUpperCase(), short, short.toUpperCase()];
}

/** The ways to write an item, one word of it included. */
export function itemSpellings(name: string): string[] {
  const words = name.split(' ');
  return [
    name,
    name.toLowerCase(),
    titleCase(name),
    name.toUpperCase(),
    words[0] ?? '',
    words.at(-1) ?? '',
    words.join(''),
  ];
}

/** The commands of one game. */
export class Commands {
  /** The texts that each prompt's answer is compared with. */
  readonly words = new Map<Input, Set<string>>();
  /** The terms that each prompt's answer must equal, which may differ from room to room. */
  private readonly expected = new Map<Input, Set<Term>>();
  private readonly vocabularies = [new Map<Input, Vocabulary>(), new Map<Input, Vocabulary>()];
  private readonly wasted = new Map<Step, number>();
  private wasteLeft = WASTE.inAll;
  private readonly inquiry: Inquiry;

  constructor(inquiry: Inquiry) {
    this.inquiry = inquiry;
    for (const term of inquiry.terms) {
      if (term.kind !== 'operation' || !term.isTyped || !COMPARISONS.has(term.operator)) continue;
      const words = term.parts.flatMap((part) => this.textsIn(part, 3));
      for (const input of this.inputsOf(term)) {
        const expected = this.expected.get(input) ?? new Set();
        const varying = /^([=!]=|(not )?in)$/.test(term.operator)
          ? term.parts.filter((part) => !this.isFixed(part))
          : [];
        for (const part of varying) if (expected.size < MOST_EXPECTED) expected.add(part);
        this.expected.set(input, expected);
        const known = this.words.get(input) ?? new Set();
        for (const word of words) if (known.size < MOST_WORDS || directionIn(word)) known.add(word);
        this.words.set(input, known);
      }
    }
  }

  /** The directions that the code mentions, each with one way in which it is written. */
  directions(): Map<string, string> {
    const words = [...this.words.values()].flatMap((set) => {
      // Beside "y", an "n" means no. Beside "w", "a" and "s", a "d" means right.
      const has = (letter: string): boolean => set.has(letter) || set.has(letter.toUpperCase());
      return [...set].filter(
        (word) => word.length > 1 || (has('e') && has('w')) || (!has('y') && /[nsew]/i.test(word)),
      );
    });
    return new Map(words.flatMap((word) => [directionIn(word) ?? []].flat().map((direction) => [direction, word])));
  }

  /** Forgets the work that went into failed searches, as they were about some other variable than the room. */
  startAfresh(): void {
    this.wasted.clear();
    this.wasteLeft = WASTE.inAll;
  }

  /** A recipe that reaches a step: `none` when no typed words can, and `unknown` when that is not certain. */
  solve(goal: Goal): Recipe | 'none' | 'unknown' {
    const { budget } = this.inquiry;
    const wasted = goal.stake === 'finding' ? 0 : (this.wasted.get(goal.step) ?? 0);
    const allowance = Math.min(this.wasteLeft, WASTE[goal.stake] - wasted);
    const search: Search = { visits: new Map(), doubt: false, stopAt: budget.left - Math.max(allowance, WASTE.least) };
    const before = budget.left;
    const recipe = this.extend(goal, { fixed: goal.given ?? new Map() }, search);
    this.inquiry.isMurky ||= search.doubt;
    if (!recipe) {
      this.wasted.set(goal.step, (this.wasted.get(goal.step) ?? 0) + before - budget.left);
      this.wasteLeft -= before - budget.left;
    }
    return recipe ?? (search.doubt ? 'unknown' : 'none');
  }

  /** Folds the guard with the answers so far, and tries each answer for the first prompt that it still needs. */
  private extend(goal: Goal, recipe: Recipe, search: Search): Recipe | undefined {
    const answers = answersFor(recipe, goal.spellings);
    const wanted: Input[] = [];
    const supposition = this.inquiry.suppose(goal.state, (input) => {
      if (!answers.has(input)) wanted.push(input);
      return answers.get(input) ?? UNKNOWN;
    });
    const holds = supposition.holds(goal.step.guard);
    if (holds === false) return undefined;
    const value = holds ? supposition.value(goal.value) : UNKNOWN;
    if (value !== UNKNOWN) return goal.accepts(value) && (recipe.slot || !goal.mustName) ? recipe : undefined;
    const [input] = wanted;
    const place = `${input?.at.from} ${recipe.slot !== undefined}`;
    const visits = search.visits.get(place) ?? 0;
    search.visits.set(place, visits + 1);
    search.doubt ||= !input || visits >= MOST_VISITS;
    for (const option of input && visits < MOST_VISITS ? this.options(goal, recipe, input, supposition) : []) {
      if (this.inquiry.budget.left < search.stopAt) {
        search.doubt = true;
        return undefined;
      }
      const found = this.extend(goal, option, search);
      if (found) return found;
    }

    return undefined;
  }

  private *options(goal: Goal, recipe: Recipe, input: Input, supposition: Supposition): Generator<Recipe> {
    const plain = (word: string): Recipe => ({ ...recipe, fixed: new Map(recipe.fixed).set(input, word) });
    const { words, likeliest, prefixes, bare, isYesOrNo } = this.vocabulary(input, goal.mustName);
    const isAside = this.expected.get(input)?.size === 0 && ![...(this.words.get(input) ?? [])].some(directionIn);
    if (!goal.mustName || recipe.slot || isAside) yield plain(NONSENSE);
    for (const word of likeliest) yield plain(word);
    for (const [spelling, text] of recipe.slot || isYesOrNo ? [] : goal.spellings.entries()) {
      if (goal.spellings.indexOf(text) < spelling) continue;
      for (const prefix of goal.prefixes ?? prefixes) yield { ...recipe, slot: { input, prefix, spelling } };
    }
    const expected = [...(this.expected.get(input) ?? [])].flatMap((term) =>
      membersOf(supposition.value(term)).slice(0, 6),
    );
    const texts = expected.flatMap((value) => (typeof value === 'string' && !directionIn(value) ? [value] : []));
    for (const word of new Set([...texts, ...words, ...bare])) yield plain(word);
  }

  /** What is worth typing at a prompt: whole answers, verbs to put before a name, and commands such as "get item". */
  private vocabulary(input: Input, isMove: boolean): Vocabulary {
    const known = this.vocabularies[Number(isMove)]?.get(input);
    if (known) return known;
    // A move should not also say yes to whatever else the turn offers.
    const all = [...(this.words.get(input) ?? [])].sort((a, b) => Number(/^no?$/i.test(b)) - Number(/^no?$/i.test(a)));
    const verbs = all
      .flatMap((word) => (word.length > 20 ? [] : [word, word.replace(/ [^ ]*$/, '')]))
      .flatMap((verb) => (directionIn(verb) ? [] : [`${verb.trim()} `]));
    const likely = verbs.filter((verb) => (isMove ? MOVING : TAKING).test(verb));
    const isYesOrNo =
      all.some((word) => /^y(es)?$/i.test(word)) &&
      !all.some((word) => word.length > 1 && directionIn(word)) &&
      this.expected.get(input)?.size === 0;
    const vocabulary = {
      isYesOrNo,
      likeliest: all.filter((word) =>
        isMove ? /^(go|move|walk)$/i.test(word) : TAKING.test(word) && / items?$/i.test(word),
      ),
      words: isMove && !isYesOrNo ? all.filter((word) => !directionIn(word)) : all,
      prefixes: [...new Set([...likely, '', ...(isMove ? ['go '] : ['get ', 'pick up ']), ...verbs])].slice(
        0,
        MOST_PREFIXES,
      ),
      bare: isMove
        ? []
        : [
            ...likely.map((verb) => `${verb}item`),
            ...(likely.length > 0 ? [] : all.slice(0, 15).map((word) => `get ${word}`)),
          ],
    };
    this.vocabularies[Number(isMove)]?.set(input, vocabulary);
    return vocabulary;
  }

  /** Whether a term is a constant or a list of constants, or is the typed text itself. */
  private isFixed(term: Term): boolean {
    const isPlain = term.kind === 'typed' || (term.kind === 'operation' && term.parts.length === 1 && term.isTyped);
    return (
      term.kind === 'constant' ||
      isPlain ||
      (term.kind === 'held' &&
        !this.inquiry.turn.carried.has(term) &&
        isBox(this.inquiry.atStart.value(term), 'list', 'tuple', 'set') &&
        entriesOf(this.inquiry.atStart.value(term)).length > 0)
    );
  }

  private textsIn(term: Term, depth: number): string[] {
    if (depth === 0) return [];
    const inner = term.kind === 'choice' ? term.parts.slice(1) : wordyParts(term);
    if (term.isTyped && inner.length === 0) return [];
    const value = term.isTyped ? UNKNOWN : this.inquiry.atStart.value(term);
    const texts = membersOf(value)
      .slice(0, 40)
      .filter((text) => typeof text === 'string')
      .map((text) => text.replace(/\{\}|%s/, ''));
    return [...texts.filter((text) => text.length <= 50), ...inner.flatMap((part) => this.textsIn(part, depth - 1))];
  }

  private inputsOf(term: Term): Input[] {
    const within = termsWithin([term], (part) => part.isTyped);
    this.inquiry.budget.spend(within.size);
    return [...within].filter((part) => part.kind === 'typed').map(({ input }) => input);
  }
}

/** What `in` finds in a box, or else the value itself. */
function membersOf(value: Value): Value[] {
  return isBox(value) ? entriesOf(value).map((entry) => (value.type === 'dict' ? entry.key : entry.value)) : [value];
}
