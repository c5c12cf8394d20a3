/**
 * Works out what a player must type to reach a step. The words to try come from the draft itself:
 * they are the texts that it compares its input with.
 */

import { titleCase } from '../logic/strings.js';
import type { State } from '../logic/supposition.js';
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
  /** True when the command must name it. */
  readonly mustName: boolean;
  /** What the step stores, and whether that is what was wanted. */
  readonly value: Term;
  readonly accepts: (value: Value) => boolean;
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
const LIKELY_VERB = /^(go|move|walk|get|take|grab|pick|collect)/i;
const MOST_WORDS = 60;
const MOST_PREFIXES = 14;
const MOST_TRIES = 700;

/** The answers that give a command. */
export function answersFor(
  { fixed, slot }: Recipe,
  spellings: readonly string[],
  spelling = slot?.spelling ?? 0,
): Answers {
  return slot ? new Map(fixed).set(slot.input, slot.prefix + (spellings[spelling] ?? spellings[0])) : fixed;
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
  private readonly inquiry: Inquiry;

  constructor(inquiry: Inquiry) {
    this.inquiry = inquiry;
    for (const term of inquiry.terms) {
      if (term.kind !== 'operation' || !term.isTyped || !COMPARISONS.has(term.operator)) continue;
      const words = term.parts.flatMap((part) => this.textsIn(part, 3));
      for (const input of words.length > 0 ? this.inputsOf(term) : []) {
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

  /** A recipe that reaches a step: `none` when no typed words can, and `unknown` when that is not certain. */
  solve(goal: Goal): Recipe | 'none' | 'unknown' {
    const search = { tries: MOST_TRIES, doubt: false };
    return this.extend(goal, { fixed: new Map() }, search) ?? (search.doubt ? 'unknown' : 'none');
  }

  /** Folds the guard with the answers so far, and tries each answer for the first prompt that it still needs. */
  private extend(goal: Goal, recipe: Recipe, search: { tries: number; doubt: boolean }): Recipe | undefined {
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
    for (const option of input ? this.options(goal, recipe, input) : []) {
      if (search.tries-- <= 0) break;
      const found = this.extend(goal, option, search);
      if (found) return found;
    }
    search.doubt ||= !input || search.tries <= 0;
    return undefined;
  }

  private *options(goal: Goal, recipe: Recipe, input: Input): Generator<Recipe> {
    const words = [...(this.words.get(input) ?? [])];
    const plain = (word: string): Recipe => ({ ...recipe, fixed: new Map(recipe.fixed).set(input, word) });
    if (!goal.mustName || recipe.slot) yield plain(NONSENSE);
    const verbs = words.flatMap((word) =>
      word.length > 20 ? [] : [word, word.replace(/ [^ ]*$/, '')].map((verb) => `${verb.trim()} `),
    );
    const likely = verbs.filter((verb) => LIKELY_VERB.test(verb) && !directionIn(verb));
    const others = verbs.filter((verb) => !directionIn(verb));
    const prefixes = [...new Set([...likely, '', 'go ', 'get ', 'pick up ', ...others])].slice(0, MOST_PREFIXES);
    for (const [spelling, text] of recipe.slot ? [] : goal.spellings.entries()) {
      if (goal.spellings.indexOf(text) < spelling) continue;
      for (const prefix of prefixes) yield { ...recipe, slot: { input, prefix, spelling } };
    }
    for (const word of words) if (!goal.mustName || !directionIn(word)) yield plain(word);
    if (!goal.mustName) for (const verb of likely) yield plain(`${verb}item`);
  }

  private textsIn(term: Term, depth: number): string[] {
    if (depth === 0) return [];
    const value = term.isTyped ? UNKNOWN : this.inquiry.atStart.value(term);
    const inner = term.kind === 'choice' ? term.parts.slice(1) : wordyParts(term);
    const own = isBox(value)
      ? entriesOf(value)
          .slice(0, 40)
          .map((entry) => (value.type === 'dict' ? entry.key : entry.value))
      : [value];
    const texts = own.filter((text) => typeof text === 'string').map((text) => text.replace(/\{\}|%s/, ''));
    return [...texts.filter((text) => text.length <= 50), ...inner.flatMap((part) => this.textsIn(part, depth - 1))];
  }

  private inputsOf(term: Term): Input[] {
    const within = termsWithin([term], (part) => part.isTyped);
    this.inquiry.budget.spend(within.size);
    return [...within].flatMap((part) => (part.kind === 'typed' ? [part.input] : []));
  }
}
