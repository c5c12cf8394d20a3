/** The page's `Television` for an adventure: the story so far, which screen readers read out as it grows. */
import type { GameEvent, Status } from '../../engine/events.js';
import { type Line, wordEventIn } from '../../television/adventure-wording.js';
import type { Television } from '../../television/television.js';
import type { Language } from '../../world/language/language.js';
import { appendToLog, element, fill } from '../shared/element.js';

const MOST_TURNS_SHOWN = 300;

/** The turns that were shown, each as its lines. A line is its class and its text. */
export type Story = readonly (readonly (readonly [string, string])[])[];

/**
 * A terminal repeats the room and the whole status after every turn. The page keeps those in view,
 * so its transcript tells only what has changed.
 */
export class Transcript implements Television<GameEvent> {
  readonly element: HTMLElement;
  private readonly language: Language;
  private turn = element('div');
  /** What the player was last told. */
  private told: Status | undefined;
  private isTurnNew = true;
  private readonly prompt = element('div', { class: 'prompt' });

  /** Goes on from a story that left the player knowing `told`. */
  constructor(language: Language, story: Story = [], told?: Status) {
    this.element = element('div', {
      class: 'transcript',
      role: 'log',
      'aria-label': language.say('page-story'),
      tabindex: 0,
    });
    this.language = language;
    for (const lines of story.length > 0 ? story : [[]]) this.openTurn(lines);
    this.told = told;
  }

  /** All that is shown, but for a prompt. */
  get story(): Story {
    return [...this.element.children].map((turn) =>
      [...turn.querySelectorAll(':scope>p')].map((line) => [line.className, line.textContent]),
    );
  }

  /** The words that opened each turn, oldest first. */
  get commands(): string[] {
    return [...this.element.querySelectorAll('.echo')].map((line) => line.textContent);
  }

  /** Opens a turn with the words that the player gave. */
  echo(command: string): void {
    this.openTurn([['echo', command]]);
  }

  /** Shows a message, with any buttons that answer it, until the story goes on. It is no part of the story. */
  ask(text: string, ...answers: HTMLElement[]): void {
    this.turn.append(fill(this.prompt, paragraph('aside', text), ...answers));
    this.scroll();
  }

  show(event: GameEvent): void {
    this.prompt.remove();
    for (const { role, text } of this.news(event)) {
      // The choices are buttons, which a screen reader would not otherwise announce.
      this.turn.append(paragraph(role === 'choice' ? 'unseen' : role, text));
    }
    this.isTurnNew = false;
  }

  /** Brings a prompt, or else the last turn, into view. One too long to fit is shown from its start. */
  scroll(): void {
    this.element.scrollTop = (this.prompt.isConnected ? this.prompt : this.turn).offsetTop - 16;
  }

  private openTurn(lines: Story[number]): void {
    this.turn = element('div', {}, ...lines.map((line) => paragraph(...line)));
    this.isTurnNew = true;
    appendToLog(this.element, this.turn, MOST_TURNS_SHOWN);
  }

  private news(event: GameEvent): Line[] {
    const { told, language } = this;
    if (event.kind === 'begin') this.told = undefined;
    if (event.kind === 'room' && told) {
      const isSameScene = event.room.id === told.room.id && event.dark === told.dark;
      if (isSameScene && !event.description && !this.isTurnNew) return [];
      this.told = { ...told, things: [], exits: [] };
    }
    if (event.kind !== 'status') return wordEventIn(language, event);
    this.told = event;
    const old = wordEventIn(language, {
      ...(told ?? { ...event, things: [], exits: [] }),
      kind: 'status',
      choices: [],
    });
    return wordEventIn(language, event).filter((line) => !old.some(({ text }) => text === line.text));
  }
}

function paragraph(look: string, text: string): HTMLElement {
  return element('p', { class: look, dir: 'auto' }, text);
}
