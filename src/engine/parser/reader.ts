/** Reads one player's commands, each in the light of those before: what "it" means, an open question, the last slip. */
import type { GameEvent } from '../events.js';
import type { Action, Scene } from '../model.js';
import { optionMeant, type Parsed, parse, whichEvent } from '../parse.js';
import { isSettled } from './answers.js';
import type { Travels } from './going.js';
import { understand } from './understand.js';

/** The memory of a session's parser. */
export class Reader {
  /** The things that the last command to name any gained or named, for pronouns. */
  private recent: readonly number[] = [];
  private group: readonly number[] = [];
  /** Reads the next line as the answer to a question, if it is one. */
  private answer: ((scene: Scene, reply: string) => Parsed[] | undefined) | undefined;
  /** The last command, if it was refused, as the words before and after the one that was wrong. */
  private slip: readonly [string, string] | undefined;
  private readonly travels: Travels;

  constructor(travels: Travels) {
    this.travels = travels;
  }

  /** A line as the game's own words give it, with no rephrasing. */
  strictly(scene: Scene, line: string): Parsed {
    return parse(scene, line, this.recent);
  }

  /** What a command comes to, in order. */
  read(scene: Scene, line: string, strict = this.strictly(scene, line)): Parsed[] {
    return understand(scene, line, strict, { ...this.travels, recent: this.recent, group: this.group });
  }

  /** What a line comes to if it answers the open question, which it closes either way. */
  answered(scene: Scene, line: string): Parsed[] | undefined {
    const { answer } = this;
    this.answer = undefined;
    return answer?.(scene, line);
  }

  /** The last command with these words in place of its slip, for `oops`. */
  mended(words: string): string | undefined {
    return this.slip?.join(` ${words} `);
  }

  /** The question which of several things was meant. It stays open for a line. */
  askWhich(scene: Scene, line: string, { options, actions }: Parsed & { kind: 'ambiguous' }): GameEvent {
    this.answer = (now, reply) => {
      const thing = optionMeant(now, options, reply);
      const action = actions.find(({ terms }) => thing !== undefined && terms.includes(thing));
      return action && [{ kind: 'action', action }];
    };
    return whichEvent(scene, line, options);
  }

  /** Takes note of how a line was answered. */
  note({ game }: Scene, line: string, events: readonly GameEvent[]): void {
    const last = events.at(-1);
    this.slip = undefined;
    if (last?.kind === 'question' && last.options.length === 0) {
      const thing = last.thing && game.lexicon.handle(game.catalogue.things.get(last.thing.id) as number);
      this.answer = (now, reply) => {
        const opening = game.lexicon.translator?.toEnglish(last.command) ?? last.command;
        const command = thing ? `${reply} ${thing}` : `${opening} ${reply}`;
        const strict = this.strictly(now, command);
        const parts = this.read(now, command, strict);
        const isNewCommand = this.strictly(now, reply).kind !== 'unknown';
        return !isNewCommand && (strict.kind !== 'unknown' || parts.some((part) => isSettled(now, part)))
          ? parts
          : undefined;
      };
    } else if (last?.kind === 'refused' || last?.kind === 'not-understood') {
      const words = ` ${game.lexicon.words(line).join(' ')} `;
      const at = words.indexOf(` ${last.word} `);
      // Where no word is to blame, the last is taken to be.
      this.slip =
        at < 0 ? [words.replace(/\S+ $/, ''), ''] : [words.slice(0, at), words.slice(at + `${last.word}`.length + 1)];
    }
  }

  /** Takes note of the things that some actions gained and named. */
  played(actions: readonly Action[], gained: readonly number[]): void {
    const recent = [...gained, ...(actions.at(-1)?.things ?? [])];
    if (recent.length === 0) return;
    this.recent = recent;
    this.group = actions.flatMap(({ things }) => things.slice(0, 1));
  }

  /** Closes any question, and forgets any slip. */
  interrupt(): void {
    this.answer = undefined;
    this.slip = undefined;
  }
}
