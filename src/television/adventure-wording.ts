/** The wording of an adventure's events. The console and the web page both show these lines. */
import type { Deed, FightEvent, GameEvent, Refusal, RefusedEvent, SeenThing, Status } from '../engine/events.js';
import { VERB_HELP, VERBS } from '../engine/verbs/index.js';
import { capitalised, listOf, theName } from '../world/text.js';
import { heroFights, monsterAttacks, monsterCloned, monsterIsDead } from './blows.js';

/** What a line is for, so that each television can style it in its own way. */
export type Role =
  'title' | 'room' | 'text' | 'status' | 'choice' | 'refusal' | 'danger' | 'won' | 'lost' | 'aside' | 'picture';

/** One line, or paragraph, of plain text. */
export interface Line {
  readonly role: Role;
  readonly text: string;
}

const EFFECTS = new Map(VERBS.flatMap(({ effect }) => (effect ? [[effect.deed, effect]] : [])));

/** Each line of `help`, under the first command that it explains. */
const HELP: readonly (readonly [command: string, usage: string, meaning: string])[] = [
  ...VERB_HELP.map(([[command = ''], usage, meaning]) => [command, usage, meaning] as const),
  ['again', 'again, g', 'repeat the last command'],
  ['score', 'score', 'see how far you have come'],
  ['hint', 'hint', 'get the next step toward a win'],
  ['map', 'map', 'draw the rooms that you have seen'],
  ['undo', 'undo, restart', 'take back a command, or all'],
  ['save', 'save, load [NAME]', 'keep your place'],
  ['quit', 'quit', 'stop playing'],
];

/** The lines that tell of an event. Some events, such as a request, have none. */
export function wordEvent(event: GameEvent): Line[] {
  return linesOf(event).filter(({ text }) => text !== '');
}

function linesOf(event: GameEvent): Line[] {
  switch (event.kind) {
    case 'begin':
      return [line('title', event.title), line('text', event.intro)];
    case 'room':
      return [line('room', event.room.name), line('text', event.dark ? "It's too dark to see." : event.description)];
    case 'status':
      return statusLines(event);
    case 'say':
      return [line('text', event.text)];
    case 'did':
      return [line('text', deedText(event.deed, theName(event.thing?.name ?? ''), theName(event.other?.name ?? '')))];
    case 'examined':
      return [line('text', examinedText(event.thing, event.description))];
    case 'inventory':
      return [line('status', inventoryText(event.inventory))];
    case 'topics':
      return [line('text', `You could ask ${theName(event.character.name)} about: ${event.topics.join(', ')}.`)];
    case 'fight':
      return [line(event.happening === 'monster-strikes' ? 'danger' : 'text', fightText(event))];
    case 'reset':
      return [line('danger', event.text || 'Everything is back as it was.')];
    case 'ending':
      return [
        line('text', event.text),
        line(event.outcome, event.outcome === 'won' ? '*** You win ***' : '*** Game over ***'),
      ];
    case 'score':
      return [line('aside', `Your score is ${event.score} out of ${event.max}.`)];
    case 'refused':
      return [line('refusal', refusalText(event))];
    case 'not-understood': {
      const trouble = event.word ? `I don't know the word "${event.word}".` : "I don't understand that.";
      return [line('refusal', trouble + (didYouMean(event.suggestion) || ' Type "help" to see some commands.'))];
    }
    case 'question':
      return [line('refusal', questionText(event))];
    case 'help':
      return [
        line('picture', helpText(event.commands)),
        line('aside', 'A game may know other verbs too. Try what the story suggests.'),
      ];
    case 'undone':
      return [line('aside', `Undone: ${event.command}`)];
    case 'notice':
      return [line(event.picture ? 'picture' : 'aside', event.text)];
    case 'request':
      return [];
  }
}

function line(role: Role, text: string): Line {
  return { role, text };
}

function deedText(deed: Deed, thing: string, other: string): string {
  const effect = EFFECTS.get(deed);
  if (!effect) return 'Time passes.';
  const isCompanion = deed === 'get' && !thing.startsWith('the ');
  return `You ${effect.told} ${thing}${effect.preposition ? ` ${effect.preposition} ${other}` : isCompanion ? ' with you' : ''}.`;
}

/** A thing's name, with its state and contents: "chest (open, holding coin)". */
export function thingText({ name, notes, contents }: SeenThing): string {
  const details = [...notes, ...(contents.length > 0 ? [`holding ${listOf(contents.map(thingText))}`] : [])];
  return details.length > 0 ? `${name} (${details.join(', ')})` : name;
}

function inventoryText(inventory: readonly SeenThing[]): string {
  return `Inventory: ${inventory.map(thingText).join(', ') || 'nothing'}`;
}

/** A shown variable: "Health: 3", "Gate open: yes". */
export function variableText({ id, value }: Status['variables'][number]): string {
  const shown = typeof value === 'boolean' ? (value ? 'yes' : 'no') : value;
  return `${capitalised(id.replaceAll('_', ' '))}: ${shown}`;
}

function statusLines({ things, exits, inventory, variables, choices }: Status): Line[] {
  return [
    line('status', things.length > 0 ? `You see: ${things.map(thingText).join(', ')}` : ''),
    line('status', `Exits: ${exits.join(', ') || 'none'}`),
    line('status', inventoryText(inventory)),
    line('status', variables.map(variableText).join(' | ')),
    ...choices.map((choice, index) => line('choice', `${index + 1}. ${choice}`)),
  ];
}

function examinedText({ name, notes, holds, contents }: SeenThing, description: string): string {
  const isShut = notes.includes('closed') || notes.includes('locked');
  const state = notes.length > 0 && (description || !holds || isShut) ? `It is ${listOf(notes)}.` : '';
  const inside =
    contents.length > 0 ? `${holds === 'in' ? 'In' : 'On'} it you see: ${contents.map(thingText).join(', ')}.` : '';
  const empty = holds === 'in' && !isShut && contents.length === 0 ? 'It is empty.' : '';
  return (
    [description, state, inside, empty].filter(Boolean).join(' ') || `You see nothing special about ${theName(name)}.`
  );
}

function fightText({ happening, hero, monster: { name }, heroHealth, monsterHealth, roar = '' }: FightEvent): string {
  const foe = theName(name);
  switch (happening) {
    case 'hero-strikes':
      if (hero) return heroFights(hero, name);
      return monsterHealth > 0 ? `You strike ${foe}, leaving ${monsterHealth} health.` : `You strike ${foe}.`;
    case 'monster-strikes':
      return hero
        ? monsterAttacks(name, roar)
        : `${capitalised(foe)} attacks: ${roar}! You have ${heroHealth} health left.`;
    case 'monster-clones':
      return hero ? monsterCloned(name) : `${capitalised(foe)} splits in two!`;
    case 'monster-dies':
      return hero ? monsterIsDead(name) : `${capitalised(foe)} is dead.`;
  }
}

function questionText({ command, options }: GameEvent & { kind: 'question' }): string {
  const names = options.map(({ name }) => theName(name));
  if (names.length > 0) return `Which do you mean, ${listOf(names, 'or')}?`;
  if (command === 'go') return 'Go where?';
  return `${capitalised(command)} ${/^(talk to|ask)$| to$/.test(command) ? 'whom' : 'what'}?`;
}

function helpText(commands: readonly string[]): string {
  return HELP.filter(([command]) => commands.includes(command))
    .map(([, usage, meaning]) => `  ${usage.padEnd(24)}${meaning}`)
    .join('\n');
}

/** An event's parts, ready for a sentence. `Thing` is for its start. */
interface Parts {
  readonly thing: string;
  readonly Thing: string;
  readonly other: string;
  readonly Other: string;
  readonly word: string;
  readonly exits: readonly string[];
}

/** Each refusal says what stood in the way, so that the player can try something better. */
const WORDING: Readonly<Record<Refusal, (parts: Parts) => string>> = {
  'not-now': () => "You can't do that now.",
  'no-use': () => 'That would do no good.',
  absent: ({ thing, word }) => (word ? `You don't see any ${word} here.` : `You don't see ${thing} here.`),
  scenery: () => 'That is only scenery. You can leave it be.',
  'too-dark': () => "It's too dark to find that.",
  'no-exit': ({ word, exits }) =>
    `You can't go ${word} from here. ${exits.length > 0 ? `You can go ${listOf(exits, 'or')}.` : 'There are no exits.'}`,
  'way-blocked': () => "You can't go that way now.",
  'way-barred': ({ Thing }) => `${Thing} bars the way.`,
  fixed: ({ thing }) => `You can't take ${thing}.`,
  'already-held': ({ thing }) => `You already have ${thing}.`,
  'not-held': ({ thing }) => `You aren't holding ${thing}.`,
  'not-there': ({ thing, other }) => `You don't find ${thing} in or on ${other}.`,
  'no-dropping': ({ thing }) => `You had better keep ${thing} with you.`,
  'no-fighting': ({ thing }) => `Attacking ${thing} would do no good.`,
  stalemate: ({ thing }) => `You and ${thing} cannot hurt each other.`,
  'no-answer': ({ thing }) => `You get no answer from ${thing}.`,
  'not-wanted': ({ thing, Other }) => `${Other} shows no interest in ${thing}.`,
  already: ({ Thing, word }) => `${Thing} is already ${word}.`,
  closed: ({ Thing }) => `${Thing} is closed.`,
  locked: ({ Thing }) => `${Thing} is locked.`,
  'no-key': ({ thing }) => `You have no key that fits ${thing}.`,
  'wrong-key': ({ thing, Other }) => `${Other} doesn't fit ${thing}.`,
  'will-not-go': ({ thing }) => `You can't put ${thing} there.`,
  'not-worn': ({ thing }) => `You aren't wearing ${thing}.`,
  'nothing-to-get': ({ word }) => `There is nothing to ${word}.`,
  'nothing-to-undo': () => 'There is nothing to undo.',
  'nothing-to-repeat': () => 'There is no command to repeat yet.',
  'no-pronoun': ({ word }) => `I don't know what "${word}" means yet. Name the thing.`,
  'no-choice': () => "That isn't one of the things that you can say now.",
  'no-score': () => 'This game keeps no score.',
  'game-over': () => 'The game is over. You can undo, restart, load or quit.',
  endless: () =>
    'That would send you from room to room for ever, so nothing happens. The game has a fault in its "enter" rules.',
};

/** The words for a refusal: the author's own, where there are any. */
function refusalText({ reason, text, thing, other, word = '', exits = [], suggestion }: RefusedEvent): string {
  if (text !== undefined) return text;
  const [first, second] = [theName(thing?.name ?? ''), theName(other?.name ?? '')];
  const parts = { thing: first, Thing: capitalised(first), other: second, Other: capitalised(second), word, exits };
  return WORDING[reason](parts) + didYouMean(suggestion);
}

/** A sentence to add after another, or nothing. */
function didYouMean(suggestion: string | undefined): string {
  return suggestion === undefined ? '' : ` Did you mean "${suggestion}"?`;
}
