/**
 * Every word that the passes of this folder know, in the normal form of `world/command.ts`. Words are
 * parted by spaces, and `_` joins two that belong together. None of them overrides an author's own.
 */
import type { Refusal, RequestEvent } from '../events.js';

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(' '));

/** From each word of a group to the group's first. */
const firstOfGroup = (...groups: string[]): ReadonlyMap<string, string> =>
  new Map(
    groups.flatMap((group) => {
      const words = group.split(' ').map((word) => word.replaceAll('_', ' '));
      return words.map((word) => [word, words[0] as string] as const);
    }),
  );

/** The words that the passes build commands from, or look for by name. */
export const [AND, THEN, ALL, EXCEPT, THEM, BACK, USE] = ['and', 'then', 'all', 'except', 'them', 'back', 'use'];

/** Rewritten wherever they stand. The first group is dropped. */
export const RESPELLINGS = firstOfGroup(
  ' please then i_want_to try_to my some this that again here now too also around myself me from_floor',
  'all everything both every it_all them_all all_things',
  'except but except_for apart_from',
  'up upstairs',
  'down downstairs on_floor on_ground',
  'look where_am_i examine_room',
  'examine what_is whats who_is',
  'look_in what_is_in whats_in',
  'climb_down descend',
  'climb_stairs use_stairs get_stairs',
  'go_back return retreat',
);

/** A word with this ending is passed over, unless the game has it. */
export const ADVERB_ENDING = /(ful|ous|[cdeghkmnrstwx])ly$/;

/** Passed over after or before a thing: "open up the box", "put it back on". */
export const PARTICLES = setOf('up down back away');

/** They mean what was last gained or named. */
export const PRONOUNS = setOf('it him her them');

/** Verbs that mean the same. */
export const VERBS_ALIKE = firstOfGroup(
  'get pick collect fetch steal carry catch hold',
  'drop discard',
  'wait stay',
  'put place set lay insert stick',
  'examine check study view watch peer_at',
  'look peer peek',
  'search search_in search_through reach_in reach_into rummage_in rummage_through explore',
  'give hand offer feed pass serve deliver',
  'attack punch strike stab',
  'use apply operate activate try',
  'go walk run head travel visit crawl',
  'enter get_in get_inside get_into step',
  'leave exit get_out get_off',
  'climb ascend scale get_on',
  'ask tell question talk chat where what who why how',
  'thank thanks',
  'bye goodbye',
  'say shout yell scream whisper answer call',
  'hello hi greet',
  'touch feel pet pat stroke',
  'smell sniff',
  'listen hear',
  'push press shove',
  'pull tug yank drag',
  'move lift raise shift slide roll',
  'turn twist rotate switch wind spin unscrew',
  'rub polish clean wipe wash',
  'break smash force pry tear',
  'cut slice chop',
  'burn light ignite',
  'tie attach fasten',
  'fix repair mend',
  'pour empty splash spill sprinkle',
  'throw toss',
  'knock tap',
  'shoo scare',
  'eat bite',
  'drink sip',
  'sleep rest lie',
  'jump leap',
  'swim dive wade',
);

/** A broad verb stands for the narrow ones, and they for it, though not for each other. */
export const NARROWER_VERBS = new Map([
  [USE, setOf('push pull turn eat drink burn ring play blow wave pour wear')],
  ['throw', setOf('put drop give')],
  ['pour', setOf('put')],
  ['move', setOf('push pull')],
  ['attack', setOf('break kick')],
  ['search', setOf('look')],
]);

/** To look in these places is to move the thing. */
export const HIDING_PLACES = setOf('under behind');

/** What `use` never stands for. A player who uses a key wants a way through. */
export const NOT_USING = setOf('go get drop look examine search smell listen ask say show lock');

/** Nor does it stand for these, unless it names two things. */
export const RASH_VERBS = setOf('give throw break attack');

/** Prepositions that mean the same. */
export const PREPOSITIONS_ALIKE = firstOfGroup(
  'in into inside',
  'on onto upon',
  'under beneath below underneath',
  'with using',
  'to towards',
);

/** A rule's command means the same with any of these, or with none. */
export const WEAK_WORDS = setOf('in on to at with through against for of and');

/** These too join the parts of a command, but `turn off` is not `turn`. */
export const STRONG_WORDS = setOf('under behind over across off out up down from about');

/** The endings of a plural, each with that of its singular. */
export const PLURALS = [
  ['s', ''],
  ['es', ''],
  ['ies', 'y'],
  ['ves', 'f'],
] as const;

/** Verbs for which `all` is what the player holds. */
export const PARTING_VERBS = setOf('drop put give show');

/** Verbs whose person may come first, or be left out. */
export const GIVING_VERBS = setOf('give show');

/** Verbs whose words are heard. */
export const SPEAKING_VERBS = setOf('ask say hello thank bye yes no sorry');

/** Verbs of going, with the directions that each takes when none is named. */
export const GOING_VERBS = new Map([
  ['go', []],
  ['follow', []],
  ['cross', []],
  ['enter', ['in']],
  ['leave', ['out']],
  ['climb', ['up', 'down']],
]);

/** What leads up or down. */
export const STAIRS = setOf('stairs staircase steps ladder');

/** Scenery that no description needs to mention. */
export const SURROUNDINGS = setOf('floor ground wall ceiling sky air');

/** The harmless answer to each stock verb. */
export const STOCK_ANSWERS: readonly (readonly [Refusal, ReadonlySet<string>])[] = [
  ['nothing-felt', setOf('touch')],
  ['nothing-smelt', setOf('smell')],
  ['nothing-heard', setOf('listen')],
  ['nothing-found', setOf('look search')],
  ['no-effect', setOf('push pull move turn rub shake kick kiss hug wake blow ring squeeze swing stir scratch poke')],
  ['not-food', setOf('eat drink taste lick')],
  ['no-rest', setOf('sit sleep')],
  ['no-reply', SPEAKING_VERBS],
  ['no-reply', setOf('knock sing whistle pray')],
  ['right-here', setOf('go follow find')],
  [
    'no-use',
    setOf('use climb enter leave cross swim jump stand dance wave hide dig play ride row fly kneel lean think'),
  ],
  ['no-use', setOf('throw break cut burn tie untie fix pour fill buy sell pay mix combine write cook shoo')],
];

/** These answers are about touching a thing, so they need one, and a character objects instead. */
export const HANDLING = setOf('nothing-felt no-effect not-food');

/** These are no failure, so a chain goes on after them. */
export const SENSING = setOf('nothing-felt nothing-smelt nothing-heard nothing-found');

/** The commands that are about the session, and not part of the game. */
export const SESSION_WORDS = firstOfGroup(
  'again g try_again',
  'help about info instructions commands what_should_i_do what_can_i_do what_do_i_do how_do_i_play',
  'inventory examine_me examine_myself examine_self get_inventory check_inventory what_do_i_have',
  'exits list_exits show_exits where_can_i_go',
  'exit',
  'undo',
  'restart',
  'score',
  'oops',
);

/** Those that the host carries out. */
export const REQUESTS = firstOfGroup('save', 'load restore', 'quit q', 'hint', 'map') as ReadonlyMap<
  string,
  RequestEvent['command']
>;
