/**
 * Runs a game's printed logic, by reading its words as a student would, and compares the outcome with
 * the engine's. Only what the pseudocode leaves to its notes, such as "at hand", is asked of the engine,
 * and so are the side effects of a move: a bonus, a tally, the end of a conversation.
 */
import { expect, test } from 'vitest';
import { Dice } from '../../bench/dice.js';
import { logicOf } from '../../src/draw/logic/logic.js';
import { actionsIn } from '../../src/engine/actions.js';
import { HELD, inside, isCarried, NOWHERE, WORN } from '../../src/engine/catalogue.js';
import { isAtHand, isDark, isWithin, reachOf, readVariable, whereIs } from '../../src/engine/conditions.js';
import { movePlayer, moveThing, resetState, setVariable } from '../../src/engine/effects.js';
import { compileGame } from '../../src/engine/game.js';
import { NO_MENU } from '../../src/engine/layout.js';
import { step } from '../../src/engine/step.js';
import { arrayStore, ROOM_SLOT } from '../../src/engine/store.js';
import { offeredChoices } from '../../src/engine/view.js';
import { readGame } from '../../src/read/yaml/read-game.js';
import { luckyWorld } from './random-luck.js';
import { firstStates, SEEDS, smallGames, wander } from './small-games.js';

/** Thrown at a fight, which the pseudocode only outlines, and at an endless chain of rooms. */
class Undescribed extends Error {}

/** "A command takes a turn unless it is refused, is invalid or only looks." */
const NO_TURN =
  /^DO the usual "(look|inventory)|^OUTPUT .*(n't|already|no good|no answer|It is|is locked|bars the|too dark|description of)/;

const COMPARISONS = {
  'is at least': (a, b) => a >= b,
  'is at most': (a, b) => a <= b,
  'is less than': (a, b) => a < b,
  'is more than': (a, b) => a > b,
  'is not': (a, b) => a !== b,
  is: (a, b) => a === b,
};
const COMPARES = Object.keys(COMPARISONS).join('|');

/** The parts of a text between the `word`s that stand outside brackets and quotes. */
function splitAt(text, word) {
  const parts = [''];
  let depth = 0;
  for (const token of text.match(/"[^"]*"|[()]| (?:AND|OR) |./g)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0 && token === ` ${word} `) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts;
}

const compiled = new Map();

function firstMatch(text, readings) {
  for (const [pattern, meaning] of readings) {
    if (!compiled.has(pattern)) compiled.set(pattern, new RegExp(`^${pattern}$`));
    const match = compiled.get(pattern).exec(text);
    if (match) return meaning(...match.slice(1));
  }
  throw new Error(`The test cannot read: ${text}`);
}

/** What one command does, by the pseudocode. In these games each name is also an id. Each roll is `pips`, or as near as it can be. */
function runPseudocode(game, parts, state, action, pips) {
  const { world, catalogue, layout, lexicon, grammar } = game;
  const values = [...state];
  const turn = { game, store: arrayStore(values) };
  const run = { outcome: 'turn', depth: 0, wasReset: false };
  let names = { thing: action.things[0], item: action.things[0], holder: action.things[1], direction: action.terms[1] };

  const literal = (word) => (word.startsWith('"') ? word.slice(1, -1) : JSON.parse(word));
  const thing = (word) => (word.startsWith('"') ? catalogue.things.get(literal(word)) : names[word]);
  const record = (word) => world.things[thing(word)];
  const room = () => world.rooms[values[ROOM_SLOT]];
  const exit = () => room().exits.find(({ direction }) => direction === names.direction);
  const variable = (word) => (catalogue.variables.has(word) ? word : record(word).id);
  const stateOf = (word) => (catalogue.variables.has(variable(word)) ? readVariable(turn, variable(word)) : undefined);
  const isHeld = (index) => isCarried(whereIs(turn, index));
  const items = (tag) =>
    [...world.things.keys()].filter(
      (at) => world.things[at].kind === 'item' && (!tag || world.things[at].tags.includes(tag)),
    );
  const placeOf = (word) =>
    word === 'inventory'
      ? HELD
      : word === 'current_room'
        ? values[ROOM_SLOT]
        : (catalogue.rooms.get(word.slice(1, -1)) ?? inside(thing(word)));
  const quotes = (text) => text.match(/"[^"]*"/g)?.map(literal) ?? [];
  const termsOf = (text) =>
    grammar.actionFor(lexicon.authorReadings(text)[0])?.terms ?? lexicon.authorReadings(text)[0];
  const opensWith = (text) => termsOf(text).every((term, at) => action.terms[at] === term);
  const maybe = (not, truth) => Boolean(not) !== Boolean(truth);
  const isVerb = (words) => action.verb?.pattern.replace(/ _( (in|on) _)?$/, '') === words;

  const TESTS = [
    [`roll (${COMPARES}) (\\d+)`, (is, value) => COMPARISONS[is](run.roll, Number(value))],
    ['NOT \\((.*)\\)', (inner) => !holds(inner)],
    ['\\((.*)\\)', holds],
    ['playing is true', () => run.outcome !== 'won' && run.outcome !== 'lost'],
    ['the command took a turn', () => run.outcome === 'turn'],
    ['there was no reset', () => !run.wasReset],
    ['that ended or reset the game', () => run.outcome !== 'turn' || run.wasReset],
    ['that moved the player', () => turn.moved],
    ['command is "([^"]*)"(?: and an? \\w+|, a thing, .*)', isVerb],
    ['command is a choice on offer', () => offeredChoices(turn).includes(action.choices[0]?.choice.text)],
    ['the choice is (".*")', (text) => action.choices[0].choice.text === literal(text)],
    [
      'command is any action except (.*)',
      (list) =>
        action.choices.length === 0 &&
        !quotes(list).some((text) => (text === 'look' ? action.text === text : opensWith(text))),
    ],
    ['command begins with ("[^"]*")(.*)', (text, list) => opensWith(literal(text)) && !quotes(list).some(opensWith)],
    ['command is (".*")', (list) => quotes(list).some((text) => grammar.actionFor(termsOf(text)) === action)],
    ['command names a thing that is not at hand', () => !action.things.every((each) => isAtHand(turn, each))],
    ['command names (".*")', (word) => action.things.includes(thing(word))],
    ['open_menu is (".*")', (id) => world.menus[values[layout.menu]]?.id === literal(id)],
    ['direction is an exit of current_room', exit],
    ['direction is (.*)', (list) => quotes(list).includes(names.direction)],
    ['current_room has no exit (".*")', (word) => !room().exits.some(({ direction }) => direction === literal(word))],
    ['a (\\w+) door stands in that exit', (state) => exit().door && readVariable(turn, exit().door) === state],
    ['current_room is (not )?(".*")', (not, id) => maybe(not, room().id === literal(id))],
    ['(".*") has (not )?been visited', (id, not) => maybe(not, readVariable(turn, `visited ${literal(id)}`))],
    ['(".*") is (not )?busy with the player', (word, not) => maybe(not, isBusy(thing(word)))],
    [`(\\S+) (${COMPARES}) the value of (\\S+)`, (one, is, other) => COMPARISONS[is](stateOf(one), stateOf(other))],
    ['it is (not )?dark', (not) => maybe(not, isDark(turn))],
    ['(\\w+) has (not )?happened', (id, not) => maybe(not, values[layout.once.get(id)])],
    [
      'inventory (?:has|does (not) have) (?:the only|all \\d+) (?:(\\w+) )?items?',
      (not, tag) =>
        maybe(
          not,
          items(tag).every((at) => world.things[at].fixed || isHeld(at)),
        ),
    ],
    [
      `the number of (?:(\\w+) )?items in inventory (${COMPARES}) (\\d+)`,
      (tag, is, count) => COMPARISONS[is](items(tag).filter(isHeld).length, Number(count)),
    ],
    ['item is in current_room(?:, or .*)?', () => reachOf(turn, names.item) !== 'absent'],
    ['item is scenery, a door or a character', () => record('item').fixed || record('item').kind !== 'item'],
    ['item has a bonus', () => record('item').bonus],
    ['holder is not at hand, or does not accept thing', () => !isAtHand(turn, names.holder) || !action.hasMeaning],
    ['holder is somewhere inside thing', () => isWithin(turn, names.holder, names.thing)],
    [
      'no key to thing is in inventory',
      () => !world.things.some(({ unlocks }, at) => unlocks?.includes(record('thing').id) && isHeld(at)),
    ],
    ['thing is not an item', () => record('thing').fixed || record('thing').kind !== 'item'],
    ['neither side can hurt the other', undescribed],
    ['(\\S+) is (not )?(?:already )?in inventory', (word, not) => maybe(not, isHeld(thing(word)))],
    ['(\\S+) is (not )?being worn', (word, not) => maybe(not, whereIs(turn, thing(word)) === WORN)],
    [
      '(\\S+) is (not )?(?:in or on|in|on) (\\S+)',
      (word, not, place) => maybe(not, whereIs(turn, thing(word)) === placeOf(place)),
    ],
    [
      '(\\S+) is (not )?at hand',
      (word, not) => maybe(not, run.isGate ? isAtHand(turn, thing(word)) : reachOf(turn, thing(word)) !== 'absent'),
    ],
    [
      '(thing|item|holder) is (not )?(".*")',
      (word, not, list) =>
        maybe(
          not,
          quotes(list).some((each) => each === record(word).id || each === stateOf(word)),
        ),
    ],
    [`(\\S+) (${COMPARES}) (\\S+)`, (word, is, value) => COMPARISONS[is](stateOf(word), literal(value))],
  ];
  const ACTS = [
    ['SET roll TO a random number from 1 to (\\d+)', (most) => Object.assign(run, { roll: Math.min(pips, most) })],
    ['SET playing TO false|REMEMBER that this is the ending .*', () => {}],
    ['SET current_room TO rooms\\[.*', () => movePlayer(turn, catalogue.rooms.get(exit().to))],
    ['SET current_room TO (".*")', (id) => run.wasReset || movePlayer(turn, catalogue.rooms.get(literal(id)))],
    ['SET current_room TO the room where .*|APPLY it .*|REMOVE item FROM .*', () => {}],
    [
      'SET open_menu TO (.*)',
      (id) => turn.store.set(layout.menu, id === 'none' ? NO_MENU : catalogue.menus.get(literal(id))),
    ],
    ['SET that door TO "open"', () => setVariable(turn, exit().door, 'open')],
    [
      'SET (\\w+) TO \\w+ ([-+] \\d+), but at \\w+ \\S+',
      (id, amount) => setVariable(turn, id, values[layout.variables.get(id)] + Number(amount.replace(' ', ''))),
    ],
    ['SET (\\S+) TO (\\S+)', (word, value) => setVariable(turn, variable(word), literal(value))],
    ['(?:ADD|MOVE|HOLD) (\\S+)(?: (?:TO|to) inventory)?', (word) => moveThing(turn, thing(word), HELD)],
    ['SWAP the places of (".*") and (".*")', (one, other) => swap(thing(one), thing(other))],
    ['REMEMBER that current_room has been visited', () => setVariable(turn, `visited ${room().id}`, true)],
    ['WEAR thing', () => moveThing(turn, names.thing, WORN)],
    [
      '(?:MOVE|PUT) (\\S+) (?:FROM inventory TO|in|on) (\\S+)',
      (word, place) =>
        (placeOf(place) < WORN && isWithin(turn, thing(place), thing(word))) ||
        moveThing(turn, thing(word), placeOf(place)),
    ],
    ['REMOVE (\\S+) FROM the game', (word) => moveThing(turn, thing(word), NOWHERE)],
    ['REMEMBER that (\\w+) has happened', (id) => turn.store.set(layout.once.get(id), 1)],
    [
      'RESET .*',
      () => {
        resetState(turn);
        run.wasReset = true;
      },
    ],
  ];

  function isBusy(index) {
    const { id, monster } = world.things[index];
    const isWounded = monster && values[layout.monsters.get(index).health] < monster.health;
    return reachOf(turn, index) !== 'absent' && (isWounded || world.menus[values[layout.menu]]?.character === id);
  }

  function swap(one, other) {
    if (isWithin(turn, one, other) || isWithin(turn, other, one)) return;
    for (const [index, place] of [
      [one, whereIs(turn, other)],
      [other, whereIs(turn, one)],
    ]) {
      const { kind, wearable } = world.things[index];
      if (kind === 'character' && place <= HELD) moveThing(turn, index, values[ROOM_SLOT]);
      else moveThing(turn, index, place === WORN && !wearable ? HELD : place);
    }
  }

  function undescribed() {
    throw new Undescribed();
  }

  function holds(text) {
    const [ors, ands] = [splitAt(text, 'OR'), splitAt(text, 'AND')];
    if (ands.length > 1 && ors.length > 1) throw new Error(`AND and OR with no brackets: ${text}`);
    return ors.length > 1 ? ors.some(holds) : ands.length > 1 ? ands.every(holds) : firstMatch(text, TESTS);
  }

  function perform(steps) {
    for (const each of steps) {
      if (each.kind === 'return') return 'return';
      if (each.kind === 'branch' && perform(each.arms.find(isTaken)?.steps ?? each.otherwise)) return 'return';
      if (each.kind === 'call') callPart(...each.text.match(/"[^"]*"|\w+/g).slice(1));
      if (each.kind === 'do' && !each.text.startsWith('DO the usual "')) firstMatch(each.text, ACTS);
      if (NO_TURN.test(each.text)) run.outcome = 'free';
      if (each.text?.startsWith('OUTPUT "*** ')) run.outcome = each.text.includes('win') ? 'won' : 'lost';
    }
  }

  /** A test that keeps a command from naming a thing minds the dark, and an author's `here` does not. */
  function isTaken({ test: text, steps }) {
    run.isGate = /not_at_hand|don't see|^open_menu/.test(text + (steps[0]?.text ?? steps[0]?.otherwise?.[0]?.text));
    return holds(text);
  }

  function callPart(id, ...given) {
    if (++run.depth > 30) undescribed();
    const { parameters = [], steps } = parts.find((part) => part.id === id);
    const value = (word, at) =>
      parameters[at] !== 'direction' ? thing(word) : word === 'direction' ? names.direction : literal(word);
    names = { ...names, ...Object.fromEntries(given.map((word, at) => [parameters[at], value(word, at)])) };
    if (id === 'enter_room') turn.moved = false;
    perform(steps);
  }

  perform(parts[0].steps.at(-1).steps);
  return { outcome: run.outcome, values };
}

/** The pseudocode describes the commands that rules name, and the plain form of each built-in one. */
function commandsToCompare(game, state) {
  const { world, lexicon, grammar } = game;
  const named = world.rules.flatMap(({ commands }) =>
    commands.map((text) => grammar.actionFor(lexicon.authorReadings(text)[0])),
  );
  const plain = [...game.world.things.keys()].flatMap((thing) =>
    ['get', 'unlock', 'lock', 'drop', 'open'].map((verb) => [verb, thing]),
  );
  const listed = [...actionsIn(game, state[ROOM_SLOT]), ...plain.map((terms) => game.grammar.actionFor(terms))];
  return new Set([...named, ...listed.filter(({ verb }) => !verb?.shortFor)]);
}

function disagreements(game, states, pips) {
  const roll = (die) => {
    const { percent, branches } = game.dice[die].chance;
    return percent ? Number(pips > percent) : Math.min(pips, branches.length) - 1;
  };
  const parts = logicOf(game.world);
  const summary = ({ outcome, values }) => (outcome === 'turn' || outcome === 'free' ? `state ${values}` : outcome);
  return states.flatMap((state) =>
    [...commandsToCompare(game, state)].flatMap((action) => {
      const values = [...state];
      const played = summary({ outcome: step(game, { ...arrayStore(values), roll }, action), values });
      try {
        const drawn = summary(runPseudocode(game, parts, state, action, pips));
        return drawn === played
          ? []
          : [`${game.world.title}: "${action.text}" in ${state}: played ${played}, drawn ${drawn}`];
      } catch (error) {
        if (error instanceof Undescribed) return [];
        throw error;
      }
    }),
  );
}

test('the pseudocode of a generated game does what the engine does', () => {
  const found = smallGames().flatMap(({ game, seed }) =>
    disagreements(game, [...firstStates(game, 3), ...wander(game, new Dice(seed), 30).slice(-3)]).slice(0, 1),
  );
  expect(found).toEqual([]);
});

test('so does that of a game with dice, however they fall', () => {
  const found = SEEDS.flatMap((seed) => {
    const game = compileGame(luckyWorld(seed));
    return disagreements(game, wander(game, new Dice(seed), 30).slice(-3), [1, 2, 30, 31, 100][seed % 5]).slice(0, 1);
  });
  expect(found).toEqual([]);
});

test('a rule that does not hold falls back on the built-in meaning, however its command is put', () => {
  const commands = [
    'turn lamp on',
    'put cloak on',
    'put key inside box',
    'get key from box',
    'open box with key',
    'shut box',
  ];
  const world = readGame(`format: 1
start: a
rooms: { a: { exits: { north: b } }, b: { exits: { south: a } } }
items:
  lamp: { in: a, light: off }
  cloak: { in: player, wearable: true }
  box: { in: player, lid: locked }
  key: { in: player, unlocks: box }
rules: [${commands.map((command) => `{ command: ${command}, if: at b, say: Hm. }`)}]`);
  const game = compileGame(world);
  expect(disagreements(game, firstStates(game, 60))).toEqual([]);
});
