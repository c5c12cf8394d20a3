/**
 * What an exported page leaves out when its game has no use for it. The build marks each stretch of the player's script
 * that only some features need (`scripts/mark-features.ts`), and an export cuts those that its game does not.
 */
import { languageOf } from '../world/language/language.js';
import type { Effect } from '../world/rule.js';
import { allEffects } from '../world/walk.js';
import type { Thing, World } from '../world/world.js';

/** A part of the engine that many games do without. */
export interface Feature {
  readonly isUsed: (world: World) => boolean;
  /**
   * Top-level functions and classes that, in a game without the feature, are never called or return nothing. They are
   * emptied, and whatever only they use goes with them.
   */
  readonly entries?: readonly string[];
  /** The keys of the messages that only it says. */
  readonly messages?: RegExp;
}

const some = (fits: (thing: Thing) => unknown) => (world: World) => world.things.some(fits);
const hasEffect = (fits: (effect: Effect) => unknown) => (world: World) => allEffects(world).some(fits);

/** Every feature, by its name in the script's marks. */
export const FEATURES: Readonly<Record<string, Feature>> = {
  words: { isUsed: (world) => languageOf(world).known.length > 0, entries: ['Translator'] },
  monsters: {
    isUsed: some(({ monster }) => monster),
    entries: ['attack', 'addMonster', 'guardOf', 'createRoars', 'fightText'],
    messages: /^(named-)?(hero|monster)-|^(clone-name|stalemate|way-barred|misfit-(fighting|health|clone.*))$/,
  },
  menus: { isUsed: ({ menus }) => menus.length > 0, entries: ['talk', 'openMenu', 'reply', 'replyMeant'] },
  chance: {
    isUsed: hasEffect(({ kind }) => kind === 'chance'),
    entries: ['draw', 'rolledBranch'],
  },
  wildcards: { isUsed: ({ rules }) => rules.some(({ wildcard }) => wildcard), entries: ['wildcardCommands'] },
  buttons: { isUsed: ({ buttons }) => buttons !== 'none', entries: ['offersOf'] },
  doors: {
    isUsed: some(({ closure }) => closure),
    entries: ['keyCarried', 'showContents'],
    messages: /^(did|help)-(open|close|lock|unlock)$|^(note-)?(open|closed|locked|unlocked)$|^no-key$/,
  },
  holders: {
    isUsed: some(({ holds }) => holds),
    entries: ['isAccepted', 'refuseLoops'],
    messages: /^(did-put-.*|help-put|note-holding|examined-(in|on|empty)|not-there|misfit-loop)$/,
  },
  clothes: { isUsed: some(({ wearable }) => wearable), messages: /^(did-wear|did-remove|help-wear|note?-worn)$/ },
  lamps: { isUsed: some(({ light }) => light), messages: /^((did|help)-turn-.*|note-(on|off))$/ },
  walks: {
    isUsed: hasEffect((effect) => effect.kind === 'move' && effect.isWalk),
    entries: ['tellWalk'],
    messages: /^walks-/,
  },
  swaps: { isUsed: hasEffect(({ kind }) => kind === 'swap'), entries: ['swap'] },
  // These draw from more than 2^32 start rooms, and find a slip in a word of more than 32 letters.
  never: { isUsed: () => false, entries: ['uniformLargeIntInternal', 'myers_x'] },
};

/** `code` with marks that keep it only for a game that uses one of these features. */
export function marked(features: readonly string[], code: string): string {
  return `/*<${features.join(' ')}*/${code}/*>*/`;
}

/** A marked script, as a game needs it. */
export function scriptFor(world: World, script: string): string {
  const used = Object.keys(FEATURES).filter((name) => FEATURES[name]?.isUsed(world));
  return script.replace(/\/\*<([\w ]+)\*\/(.*?)\/\*>\*\//gs, (_, features: string, code: string) =>
    features.split(' ').some((name) => used.includes(name)) ? code : '',
  );
}

/** Of the keys of some messages, those that a game may need. */
export function messagesFor<Key extends string>(world: World, keys: readonly Key[]): Key[] {
  const unused = Object.values(FEATURES).filter(({ isUsed }) => !isUsed(world));
  return keys.filter((key) => !unused.some(({ messages }) => messages?.test(key)));
}
