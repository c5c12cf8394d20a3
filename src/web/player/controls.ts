/** The buttons that stand in for typing: a menu's choices, the things at hand with their commands, and the exits. */
import type { SeenThing, Status } from '../../engine/events.js';
import type { Session } from '../../engine/session.js';
import { thingText } from '../../television/adventure-wording.js';
import type { Language } from '../../world/language/language.js';
import { button, type Child, element, fill } from '../shared/element.js';
import { type Offers, offersOf } from './offers.js';

/** Plays `command`. The transcript shows `echo` for it. */
type Send = (command: string, echo?: string) => void;

/** Stands among the ids of things for the commands that name nothing. No id can be empty. */
const OTHERS = '';

/** The buttons under the transcript. One thing at a time is open, with its commands beneath it. */
export class Controls {
  readonly element: HTMLElement;
  private readonly language: Language;
  private readonly send: Send;
  private open: string | undefined;
  /** The room, its light and the choices, as they were last shown. */
  private scene = '';

  constructor(language: Language, send: Send) {
    this.element = element('div', {
      class: 'controls',
      role: 'group',
      'aria-label': language.say('page-actions'),
      tabindex: -1,
    });
    this.language = language;
    this.send = send;
  }

  /** Shows what can be done in the session now. */
  update(session: Session): void {
    const { status } = session;
    const { lexicon } = session.game;
    const { say } = this.language;
    if (session.now.ending) {
      const again = this.command(say('page-play-again'), lexicon.phrase(['restart']), 'primary');
      this.replace(row(say('page-end'), [again, this.command(say('page-undo-last'), lexicon.phrase(['undo']))]));
      return;
    }
    if (session.game.world.buttons === 'none') {
      this.replace();
      return;
    }
    const scene = JSON.stringify([status.room.id, status.dark, status.choices]);
    if (scene !== this.scene) this.open = status.choices.length > 0 ? undefined : status.things[0]?.id;
    this.draw(status, offersOf(session));
    // What is new comes first, and the player may have scrolled far down to the button that led here.
    if (scene !== this.scene) this.element.scrollTop = 0;
    this.scene = scene;
  }

  private draw(status: Status, offers: Offers): void {
    const { byThing, others } = offers;
    const { language } = this;
    const { say } = language;
    const opener = (id: string, label: string): HTMLElement => {
      const toggle = (): void => {
        this.open = this.open === id ? undefined : id;
        this.draw(status, offers);
        this.element.querySelector('.drawer')?.scrollIntoView({ block: 'nearest' });
      };
      return button(label, toggle, { name: `thing ${id}`, 'aria-expanded': String(this.open === id) });
    };
    const drawer = (commands: readonly string[] = []): Child =>
      commands.length > 0 &&
      element('div', { class: 'drawer' }, ...commands.map((text) => this.command(text, text, 'verb')));
    const thingsRow = (caption: string, seen: readonly SeenThing[]): Child => {
      const things = withContents(seen).filter(({ id }) => byThing.has(id));
      const open = things.find(({ id }) => id === this.open);
      const openers = things.map((thing) => opener(thing.id, thingText(language, { ...thing, contents: [] })));
      return row(caption, openers, open && drawer(byThing.get(open.id)));
    };
    const choices = status.choices.map((text, index) =>
      button(text, () => this.send(String(index + 1), text), { name: `say ${text}`, class: 'verb choice' }),
    );
    const exits = offers.exits.map(([exit, command]) => this.command(language.exit(exit), command));
    this.replace(
      row(say('page-say'), choices),
      thingsRow(say('page-here'), status.things),
      thingsRow(say('page-have'), status.inventory),
      row(say('page-go'), [...exits, opener(OTHERS, say('page-more'))], this.open === OTHERS && drawer(others)),
    );
  }

  private command(label: string, command: string, look?: string): HTMLElement {
    return button(label, () => this.send(command), { name: command, class: look });
  }

  /** Keeps the keyboard on the same button, or in this group if that button has gone. */
  private replace(...rows: Child[]): void {
    const focused = this.element.querySelector<HTMLButtonElement>(':focus');
    fill(this.element, ...rows);
    if (!focused) return;
    const same = [...this.element.querySelectorAll('button')].find(({ name }) => name === focused.name);
    (same ?? this.element).focus();
  }
}

function row(caption: string, buttons: readonly HTMLElement[], drawer?: Child): Child {
  return (
    buttons.length > 0 &&
    element(
      'div',
      { class: 'row', role: 'group', 'aria-label': caption },
      element('span', { class: 'caption', 'aria-hidden': true }, caption),
      element('div', {}, ...buttons, drawer),
    )
  );
}

function withContents(things: readonly SeenThing[]): SeenThing[] {
  return things.flatMap((thing) => [thing, ...withContents(thing.contents)]);
}
