/** The words of one language, indexed for reading commands and for spelling them. It knows no game. */
import { splitWords } from '../command.js';
import { addTo } from '../lists.js';
import type { Wording } from '../world.js';
import { byLength, type Frame, reframe, sideOf } from './frames.js';
import { type Language, languageOf } from './language.js';
import { folded, isList, settled, standsAnywhere, type Word } from './small-words.js';

/** A check compiles many variants of one game, so the last phrasebook is kept. */
let last: readonly [key: string, phrasebook: Phrasebook] | undefined;

/** The phrasebook of a game's language. */
export function phrasebookOf(wording: Wording): Phrasebook {
  const key = JSON.stringify([wording.language, wording.words]);
  if (last?.[0] !== key) last = [key, new Phrasebook(languageOf(wording))];
  return last[1];
}

/** The verbs and the small words of a language. */
export class Phrasebook {
  readonly articles: ReadonlySet<string>;
  /** The parser reads its own English again, so "kiss" must not be put right as the German "Kissen". */
  readonly english: ReadonlySet<string>;
  /** From a small word or a direction, folded, to its English. */
  readonly small = new Map<string, string[]>();
  /** From an ending such as the Spanish "la" to its English. */
  readonly joinedPronouns = new Map<string, string>();
  /** In words. */
  readonly longestSmall: number;
  private readonly ending: RegExp;
  /** By their first word, or `_`. */
  private readonly frames = new Map<string, Frame[]>();
  private readonly framesBack: readonly Frame[];

  constructor({ forms, known }: Language) {
    this.articles = new Set(forms('articles').flatMap(splitWords));
    const endings = forms('endings').map((ending) => folded(ending).replace(/\P{L}/gu, ''));
    this.ending = new RegExp(`(?<=...)(${endings.join('|')})$`);
    this.english = new Set(known.flatMap((english) => english.split(' ')));
    for (const english of known) if (!isList(english)) for (const form of forms(english)) this.learn(english, form);
    this.longestSmall = Math.max(1, ...[...this.small.keys()].map((words) => words.split(' ').length));
    const verbs = known.filter((english) => !standsAnywhere(english));
    this.framesBack = byLength(verbs.map((verb) => ({ from: sideOf(verb), to: sideOf(forms(verb)[0] as string) })));
  }

  /** A word without its accents and its ending. */
  stem(word: string): string {
    return folded(word).replace(this.ending, '');
  }

  /** The words of a text. The French "l'épée" is two, if "l" is an article. */
  split(text: string): string[] {
    const apart = (whole: string, word: string): string => (this.articles.has(word.toLowerCase()) ? `${word} ` : whole);
    return splitWords(text.replace(/(?<!\p{L})(\p{L}+)['’]/gu, apart));
  }

  /** Whether a command can open with a word. */
  isVerb(word: string): boolean {
    return this.frames.has(this.stem(word));
  }

  /** A command with its verb in English, if the language has that verb in that shape. */
  withEnglishVerb(words: readonly Word[]): Word[] | undefined {
    const frames = [words[0]?.key, '_'].flatMap((key) => this.frames.get(key as string) ?? []);
    return reframe(byLength(frames), words, settled);
  }

  /** A command with its English verb in the language, if that has it. */
  withOwnVerb(words: readonly Word[]): readonly Word[] {
    return reframe(this.framesBack, words, settled) ?? words;
  }

  private learn(english: string, form: string): void {
    if (form.startsWith('-')) this.joinedPronouns.set(form.slice(1), english);
    else if (standsAnywhere(english)) addTo(this.small, this.split(form).map(folded).join(' '), english);
    else {
      // The German "heb _ auf" is also "aufheben".
      for (const shape of new Set([form, form.replace(/^(\S+) _ (\p{L}+)$/u, '$2$1')])) {
        const from = sideOf(shape).flatMap((word) =>
          word === '_' ? word : this.split(word).map((each) => this.stem(each)),
        );
        addTo(this.frames, from[0] as string, { from, to: sideOf(english) });
      }
    }
  }
}
