/** The page's `Television` for an adventure: the story so far, which screen readers read out as it grows. */

import type { GameEvent, Status } from '../../engine/events.js';
import type { Pictures } from '../../read/pictures.js';
import { type Line, styledParagraphs, wordEventIn } from '../../television/adventure-wording.js';
import type { Television } from '../../television/television.js';
import type { Language } from '../../world/language/language.js';
import type { World } from '../../world/world.js';
import { appendToLog, type Child, element, fill } from '../shared/element.js';

const MOST_TURNS_SHOWN = 300;

/** A game whose markup has been read, with its pictures. */
export type ShownWorld = World & { readonly pictures?: Pictures };

/** The turns that were shown, each as its lines. A line is its class and its text, or for a picture an id. */
export type Story = readonly (readonly (readonly [string, string])[])[];

/**
 * A terminal repeats the room and the whole status after every turn. The page keeps those in view,
 * so its transcript tells only what has changed.
 */
export class Transcript implements Television<GameEvent> {
  readonly element: HTMLElement;
  private readonly language: Language;
  private readonly world: ShownWorld;
  private readonly turns: (readonly [string, string])[][] = [];
  private turn = element('div');
  /** What the player was last told. */
  private told: Status | undefined;
  private isTurnNew = true;
  private readonly prompt = element('div', { class: 'prompt' });

  /** Goes on from a story that left the player knowing `told`. */
  constructor(language: Language, world: ShownWorld, story: Story = [], told?: Status) {
    this.element = element('div', {
      class: 'transcript',
      role: 'log',
      'aria-label': language.say('page-story'),
      tabindex: 0,
    });
    this.language = language;
    this.world = world;
    for (const lines of story.length > 0 ? story : [[]]) this.openTurn(lines);
    this.told = told;
  }

  /** All that is shown, but for a prompt. */
  get story(): Story {
    return this.turns;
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
    this.turn.append(fill(this.prompt, element('p', { class: 'aside', dir: 'auto' }, text), ...answers));
    this.scroll();
  }

  show(event: GameEvent): void {
    this.prompt.remove();
    const { author, buttons } = this.world;
    for (const { role, text } of this.news(event)) {
      if (event.kind === 'examined') this.add('thing-image', event.thing.id);
      // The choices are buttons, which a screen reader would not otherwise announce.
      this.add(role === 'choice' && buttons !== 'none' ? 'unseen' : role, text);
      if (role === 'title' && author) this.add('author', this.language.say('page-author', { author }));
      if (role === 'room' && event.kind === 'room' && !event.dark) this.add('room-image', event.room.id);
    }
    this.isTurnNew = false;
  }

  /** Brings a prompt, or else the last turn, into view. One too long to fit is shown from its start. */
  scroll(): void {
    this.element.scrollTop = (this.prompt.isConnected ? this.prompt : this.turn).offsetTop - 16;
  }

  private openTurn(lines: Story[number]): void {
    this.turn = element('div');
    if (this.turns.push([]) > MOST_TURNS_SHOWN) this.turns.shift();
    for (const line of lines) this.add(...line);
    this.isTurnNew = true;
    appendToLog(this.element, this.turn, MOST_TURNS_SHOWN);
  }

  private add(look: string, text: string): void {
    const made = look.endsWith('-image') ? this.image(look, text) : paragraphs(look, text);
    this.turn.append(...made);
    if (made.length > 0) this.turns.at(-1)?.push([look, text]);
  }

  /** The picture of a room or a thing, if it has one. As an `<img>`, not even an SVG can run a script or make a request. */
  private image(look: string, id: string): HTMLElement[] {
    const { rooms, things, pictures } = this.world;
    const image = (look === 'room-image' ? rooms : things).find((each) => each.id === id)?.image;
    const src = image && pictures?.[image.path];
    return src ? [element('img', { class: look, src, alt: image.alt, onload: () => this.scroll() })] : [];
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

function paragraphs(role: string, text: string): HTMLElement[] {
  const within = (tag: 'em' | 'strong', isWanted: boolean | undefined, child: Child): Child =>
    isWanted ? element(tag, {}, child) : child;
  return styledParagraphs({ role, text }).map((runs) =>
    element(
      'p',
      { class: role, dir: 'auto' },
      ...runs.map((run) => within('strong', run.isStrong, within('em', run.isEmphasised, run.text))),
    ),
  );
}
