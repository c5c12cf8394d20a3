/** Joins commands to the rules and built-in verbs that answer them. */

import { fillPattern, patternOf, type Term, thingsNeeded } from '../world/command.js';
import type { Lexicon } from '../world/lexicon.js';
import type { CommandRule } from '../world/rule.js';
import { onOneLine } from '../world/text.js';
import type { World } from '../world/world.js';
import type { Action } from './model.js';
import { GO } from './verbs/going.js';
import { VERBS } from './verbs/index.js';
import { hasMeaning } from './verbs/verb.js';

const VERBS_BY_PATTERN = new Map(VERBS.map((verb) => [verb.pattern, verb]));
const VERBS_BY_SYNONYM = new Map(VERBS.flatMap((verb) => (verb.synonyms ?? []).map((synonym) => [synonym, verb])));
const LIKE_EXAMINING = new Set(['read _', 'look _']);

/** A wildcard rule, with its words read. Each list holds openings: a command matches if it starts with one. */
interface ReadWildcard {
  readonly rule: CommandRule;
  readonly matches: readonly Term[][] | undefined;
  readonly except: readonly Term[][];
}

/** The commands of one world. Actions are made when first asked for, and then kept. */
export class Grammar {
  /** The shapes of command that are understood, as `patternOf` writes them. */
  readonly patterns = new Set([...VERBS_BY_PATTERN.keys(), ...VERBS_BY_SYNONYM.keys()]);
  /** Every command and opening that a rule or an exception names, in file order. */
  readonly mentioned: readonly (readonly Term[])[];
  /** The actions that pick a menu's choice, by its text on one line. */
  readonly replies: ReadonlyMap<string, Action>;

  private readonly world: World;
  private readonly lexicon: Lexicon;
  private readonly actions = new Map<string, Action>();
  /** By command key: the rules written for it, and the author's own words for it. */
  private readonly written = new Map<string, { rules: CommandRule[]; text: string | undefined }>();
  private namedActions: readonly Action[] | undefined;
  private nextThings: Map<string, Set<number>> | undefined;
  private readonly wildcards: ReadWildcard[] = [];
  private readonly order: ReadonlyMap<CommandRule, number>;

  constructor(world: World, lexicon: Lexicon) {
    this.world = world;
    this.lexicon = lexicon;
    this.order = new Map(world.rules.map((rule, index) => [rule, index]));
    this.mentioned = world.rules.flatMap((rule) => [...this.learnCommands(rule), ...this.learnWildcard(rule)]);
    this.replies = repliesOf(world, lexicon.phrase(['reply']));
  }

  /** The actions that rules and exceptions name. */
  get named(): readonly Action[] {
    this.namedActions ??= [...new Set(this.mentioned.flatMap((terms) => this.actionFor(terms) ?? []))];
    return this.namedActions;
  }

  /** The things that some rule or exception names right after these terms. Any other thing there is treated alike. */
  thingsNamedAfter(opening: readonly Term[]): ReadonlySet<number> {
    if (!this.nextThings) {
      this.nextThings = new Map();
      for (const terms of this.mentioned) {
        for (const [at, term] of terms.entries()) {
          const key = keyOf(terms.slice(0, at));
          if (typeof term === 'number')
            this.nextThings.set(key, (this.nextThings.get(key) ?? new Set<number>()).add(term));
        }
      }
    }
    return this.nextThings.get(keyOf(opening)) ?? new Set();
  }

  /** The action that a command means, or undefined if it is not understood. */
  actionFor(typed: readonly Term[]): Action | undefined {
    const terms = this.withKnownTopic(this.withExamining(this.withUsualVerb(this.withWholeExit(typed))));
    const key = keyOf(terms);
    const action = this.actions.get(key) ?? this.makeAction(terms);
    if (action) this.actions.set(key, action);
    return action;
  }

  /** A key that is the same only for the same list of rules. */
  keyOfRules(rules: readonly CommandRule[]): string {
    return rules.map((rule) => this.order.get(rule)).join();
  }

  private read(command: string): Term[][] {
    return this.lexicon.authorReadings(command).map((terms) => [...this.withUsualVerb(terms)]);
  }

  private learnCommands(rule: CommandRule): Term[][] {
    return rule.commands.flatMap((command) => {
      const isUnambiguous = this.lexicon
        .phrases(this.lexicon.words(command))
        .every((phrase) => typeof phrase === 'string' || phrase.length === 1);
      const readings = this.read(command);
      for (const terms of readings) {
        const text = isUnambiguous && terms[0] !== 'go' ? this.asWritten(rule, command, terms) : undefined;
        const entry = this.written.get(keyOf(terms)) ?? { rules: [], text };
        if (entry.rules.at(-1) !== rule) entry.rules.push(rule);
        this.written.set(keyOf(terms), entry);
        this.patterns.add(patternOf(terms));
      }
      return readings;
    });
  }

  /** The author wrote only the end of a topic's command. The rest is English, which is put into the game's language. */
  private asWritten({ topic }: CommandRule, command: string, [, character]: readonly Term[]): string {
    const { lexicon } = this;
    if (!topic || !lexicon.translator || typeof character !== 'number') return onOneLine(command);
    const about = onOneLine(command.replace(/^.*? about /, ''));
    return lexicon.phrase(['ask', { name: lexicon.handle(character) }, 'about', { name: about }]);
  }

  private learnWildcard(rule: CommandRule): Term[][] {
    if (!rule.wildcard) return [];
    const matches = rule.wildcard.verb === undefined ? undefined : this.read(rule.wildcard.verb);
    const except = rule.wildcard.except.flatMap((command) => this.read(command));
    this.wildcards.push({ rule, matches, except });
    // `any: eat` teaches the game the verb, even if no other rule uses it.
    for (const terms of matches ?? []) {
      if (terms[0] !== 'go' && thingsNeeded(terms).length === 0) this.patterns.add(`${patternOf(terms)} _`);
      if (keyOf(terms) !== 'go') this.patterns.add(patternOf(terms));
    }
    return [...(matches ?? []), ...except];
  }

  /** An exit is one term however many words it has. Split up, it would have the same key and not be an exit. */
  private withWholeExit(terms: readonly Term[]): readonly Term[] {
    const exit = terms[0] === 'go' ? keyOf(terms.slice(1)) : undefined;
    return exit !== undefined && this.lexicon.exits.has(exit) ? ['go', exit] : terms;
  }

  /** Turns "shut door" into "close door", if the door is something that closes. */
  private withUsualVerb(terms: readonly Term[]): readonly Term[] {
    const verb = VERBS_BY_SYNONYM.get(patternOf(terms));
    const things = thingsNeeded(terms);
    return verb && hasMeaning(verb, things, this.world) ? fillPattern(verb.pattern, things) : terms;
  }

  /** Turns "read note" into "examine note", if only that has rules. */
  private withExamining(terms: readonly Term[]): readonly Term[] {
    if (!LIKE_EXAMINING.has(patternOf(terms)) || this.written.has(keyOf(terms))) return terms;
    const examining = fillPattern('examine _', thingsNeeded(terms));
    return this.written.has(keyOf(examining)) ? examining : terms;
  }

  /** All topics that no rule knows are one and the same, which keeps the number of commands finite. */
  private withKnownTopic(terms: readonly Term[]): readonly Term[] {
    const about = terms.indexOf('about');
    return about === -1 || this.written.has(keyOf(terms)) ? terms : terms.slice(0, about + 1);
  }

  private makeAction(terms: readonly Term[]): Action | undefined {
    const pattern = patternOf(terms);
    const isGoing = terms.length === 2 && terms[0] === 'go' && this.lexicon.exits.has(terms[1] as string);
    if (!isGoing && !this.patterns.has(pattern)) return undefined;

    const verb = isGoing ? GO : VERBS_BY_PATTERN.get(pattern);
    const things = thingsNeeded(terms);
    const isMeant = verb !== undefined && hasMeaning(verb, things, this.world);
    const own = this.written.get(keyOf(terms));
    const inherited =
      isMeant && verb.shortFor ? this.written.get(keyOf(fillPattern(verb.shortFor, things))) : undefined;
    const rules = [...new Set([...(own?.rules ?? []), ...(inherited?.rules ?? []), ...this.wildcardsFor(terms)])];
    rules.sort((a, b) => (this.order.get(a) ?? 0) - (this.order.get(b) ?? 0));
    const isPlain = isMeant && (pattern === 'get _' || pattern === 'drop _' || pattern === 'wait');
    const text = (isPlain ? undefined : own?.text) ?? this.lexicon.spell(terms);
    return { text, terms, things, rules, verb, hasMeaning: isMeant, choices: [] };
  }

  /** The wildcard rules that catch a command. */
  wildcardsFor(terms: readonly Term[]): CommandRule[] {
    const opensWith = (opening: readonly Term[]): boolean => opening.every((term, at) => terms[at] === term);
    const isAction = keyOf(terms) !== 'look' && keyOf(terms) !== 'inventory';
    return this.wildcards
      .filter(({ matches, except }) => (matches?.some(opensWith) ?? isAction) && !except.some(opensWith))
      .map(({ rule }) => rule);
  }
}

/** Words never hold `#`, so a thing cannot be mistaken for a number that was typed. */
function keyOf(terms: readonly Term[]): string {
  return terms.map((term) => (typeof term === 'number' ? `#${term}` : term)).join(' ');
}

function repliesOf(world: World, verb: string): Map<string, Action> {
  const replies = new Map<string, Action>();
  for (const [menu, { choices }] of world.menus.entries()) {
    for (const choice of choices) {
      const text = onOneLine(choice.text);
      const earlier = replies.get(text);
      replies.set(text, {
        text: `${verb} ${text}`,
        terms: ['reply'],
        things: [],
        rules: [],
        verb: undefined,
        hasMeaning: false,
        choices: [...(earlier?.choices ?? []), { menu, choice }],
      });
    }
  }
  return replies;
}
