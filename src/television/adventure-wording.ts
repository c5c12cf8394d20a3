/** The wording of an adventure's events. The console and the web page both show these lines. */

import type { FightEvent, GameEvent, RefusedEvent, SeenThing, Status } from '../engine/events.js';
import { VERB_HELP } from '../engine/verbs/index.js';
import { ENGLISH, type Language, type MessageKey } from '../world/language/language.js';
import { paragraphsOf, type Run, unsigned } from '../world/prose.js';
import { capitalised, theName } from '../world/text.js';

/** What a line is for, so that each television can style it in its own way. */
export type Role =
  'title' | 'room' | 'text' | 'status' | 'choice' | 'refusal' | 'danger' | 'won' | 'lost' | 'aside' | 'picture';

/** One line, or paragraph, of plain text. */
export interface Line {
  readonly role: Role;
  readonly text: string;
}

/** A line as paragraphs of styled runs. Only a role that can hold an author's prose has any but one plain run. */
export function styledParagraphs({ role, text }: { readonly role: string; readonly text: string }): Run[][] {
  return ['text', 'danger', 'refusal'].includes(role) ? paragraphsOf(text) : [[{ text }]];
}

/** The lines of `help` that come after those of the verbs, each under the command that it explains. */
const SESSION_HELP = ['again', 'score', 'hint', 'map', 'undo', 'save', 'quit'] as const;

/** The lines that tell of an event in English. */
export function wordEvent(event: GameEvent): Line[] {
  return wordEventIn(ENGLISH, event);
}

/** The lines that tell of an event. Some events, such as a request, have none. */
export function wordEventIn(language: Language, event: GameEvent): Line[] {
  const lines = linesOf(language, event).filter(({ text }) => text !== '');
  // A refusal that is not in the author's words may repeat the player's.
  return lines.map(({ role, text }) => line(role, role === 'refusal' && !('text' in event) ? unsigned(text) : text));
}

function linesOf(language: Language, event: GameEvent): Line[] {
  const { say, the } = language;
  switch (event.kind) {
    case 'begin':
      return [line('title', event.title), line('text', event.intro)];
    case 'room':
      return [line('room', event.room.name), line('text', event.dark ? say('dark') : event.description)];
    case 'status':
      return statusLines(language, event);
    case 'say':
      return [line('text', event.text)];
    case 'did': {
      const [name = '', other = ''] = [event.thing?.name, event.other?.name];
      const withYou = theName(name).startsWith('the ') ? '' : say('with-you');
      return [line('text', say(`did-${event.deed}`, { thing: the(name), other: the(other), withYou }))];
    }
    case 'examined':
      return [line('text', examinedText(language, event.thing, event.description))];
    case 'inventory':
      return [line('status', inventoryText(language, event.inventory))];
    case 'topics':
      return [line('text', say('topics', { thing: the(event.character.name), topics: event.topics.join(', ') }))];
    case 'walked': {
      const { character, arrives, direction = '' } = event;
      const key = arrives ? 'walks-in' : direction ? 'walks-off-by' : 'walks-off';
      return [line('text', say(key, { thing: the(character.name), exit: language.exit(direction) }))];
    }
    case 'fight':
      return [line(event.happening === 'monster-strikes' ? 'danger' : 'text', fightText(language, event))];
    case 'reset':
      return [line('danger', event.text || say('reset'))];
    case 'ending':
      return [line('text', event.text), line(event.outcome, say(event.outcome))];
    case 'score':
      return [line('aside', say('score', { score: event.score, max: event.max }))];
    case 'refused':
      return [line('refusal', refusalText(language, event))];
    case 'not-understood': {
      const { word, suggestion } = event;
      const trouble = word ? say('unknown-word', { word: language.echo(word) }) : say('not-understood');
      return [line('refusal', sentences(trouble, didYouMean(language, suggestion) || say('try-help')))];
    }
    case 'question':
      return [line('refusal', questionText(language, event))];
    case 'help':
      return [
        line('picture', helpText(language, event.commands)),
        line('aside', say('longer-lines')),
        line('aside', say('other-verbs')),
      ];
    case 'undone':
      return [line('aside', say('undone', { command: event.command }))];
    case 'notice':
      return [line(event.picture ? 'picture' : 'aside', event.text)];
    case 'request':
      return [];
  }
}

function line(role: Role, text: string): Line {
  return { role, text };
}

function sentences(...texts: (string | false)[]): string {
  return texts.filter(Boolean).join(' ');
}

/** A state of a thing, such as "closed". */
function noteText({ say }: Language, note: string): string {
  return say(`note-${note}` as MessageKey);
}

/** A thing's name, with its state and contents: "chest (open, holding coin)". */
export function thingText(language: Language, { name, notes, contents }: SeenThing): string {
  const things = language.list(contents.map((thing) => thingText(language, thing)));
  const details = notes.map((note) => noteText(language, note));
  if (things) details.push(language.say('note-holding', { things }));
  return details.length > 0 ? `${name} (${details.join(', ')})` : name;
}

function thingsText(language: Language, things: readonly SeenThing[]): string {
  return things.map((thing) => thingText(language, thing)).join(', ');
}

function inventoryText(language: Language, inventory: readonly SeenThing[]): string {
  const { say } = language;
  return say('status-inventory', { things: thingsText(language, inventory) || say('status-no-things') });
}

/** A shown variable: "Health: 3", "Gate open: yes". */
export function variableText({ say }: Language, { id, value }: Status['variables'][number]): string {
  const isFigure = id === 'health' || id === 'attack' || id === 'speed' || id === 'score';
  const shown = typeof value === 'boolean' ? say(value ? 'status-yes' : 'status-no') : value;
  return `${isFigure ? say(`status-${id}`) : capitalised(id.replaceAll('_', ' '))}: ${shown}`;
}

function statusLines(language: Language, { things, exits, inventory, variables, choices }: Status): Line[] {
  const { say } = language;
  return [
    line('status', things.length > 0 ? say('status-things', { things: thingsText(language, things) }) : ''),
    line('status', say('status-exits', { exits: exits.map(language.exit).join(', ') || say('status-no-exits') })),
    line('status', inventoryText(language, inventory)),
    line('status', variables.map((variable) => variableText(language, variable)).join(' | ')),
    ...choices.map((choice, index) => line('choice', `${index + 1}. ${choice}`)),
  ];
}

function examinedText(language: Language, { name, notes, holds, contents }: SeenThing, description: string): string {
  const { say, list, the } = language;
  const isShut = notes.includes('closed') || notes.includes('locked');
  const hasState = notes.length > 0 && (description !== '' || !holds || isShut);
  return (
    sentences(
      description,
      hasState && say('examined-state', { notes: list(notes.map((note) => noteText(language, note))) }),
      contents.length > 0 && say(`examined-${holds ?? 'on'}`, { things: thingsText(language, contents) }),
      holds === 'in' && !isShut && contents.length === 0 && say('examined-empty'),
    ) || say('examined-plain', { thing: the(name) })
  );
}

function fightText({ say, the }: Language, event: FightEvent): string {
  const { happening, hero = '', monster, heroHealth, monsterHealth, roar = '' } = event;
  const health = happening === 'hero-strikes' ? monsterHealth : heroHealth;
  const parts = { hero, roar, health, name: monster.name, thing: the(monster.name) };
  if (hero) return say(`named-${happening}`, parts);
  return say(happening === 'hero-strikes' && health <= 0 ? 'hero-strikes-last' : happening, parts);
}

function questionText(
  { say, list, the }: Language,
  { command, options, thing }: GameEvent & { kind: 'question' },
): string {
  if (thing) return say('ask-how', { thing: the(thing.name) });
  const names = options.map(({ name }) => the(name));
  if (names.length > 0) return say('ask-which', { things: list(names, 'or') });
  if (command === 'go') return say('ask-where');
  return say(/^(talk to|ask)$| to$/.test(command) ? 'ask-whom' : 'ask-what', { command });
}

function helpText({ say }: Language, commands: readonly string[]): string {
  const lines = [...VERB_HELP, ...SESSION_HELP.map((command) => [`help-${command}`, [command]] as const)]
    .filter(([, [command = '']]) => commands.includes(command))
    .map(([key]) => say(key).split(' | '));
  const width = Math.max(22, ...lines.map(([usage = '']) => usage.length));
  return lines.map(([usage = '', meaning = '']) => `  ${usage.padEnd(width)}  ${meaning}`).join('\n');
}

/** The words for a refusal: the author's own, where there are any. Otherwise its reason is its message's key. */
function refusalText(language: Language, event: RefusedEvent): string {
  const { say, list, the, exit, echo } = language;
  const { reason, text, thing, other, word = '', exits = [], suggestion } = event;
  if (text !== undefined) return text;
  const isOfExits = reason === 'no-exit';
  return sentences(
    say(reason === 'absent' && word ? 'absent-word' : reason, {
      thing: the(thing?.name ?? ''),
      other: the(other?.name ?? ''),
      word: reason === 'already' ? noteText(language, word) : echo(isOfExits ? exit(word) : word),
    }),
    isOfExits && say(exits.length > 0 ? 'exits-are' : 'exits-none', { exits: list(exits.map(exit), 'or') }),
    didYouMean(language, suggestion),
  );
}

function didYouMean({ say }: Language, command: string | undefined): string | false {
  return command !== undefined && say('did-you-mean', { command });
}
