/** How soon `play` starts, and how long a turn takes in a large game. */
import { Session } from '../../src/engine/session.js';
import { readGame } from '../../src/read/yaml/read-game.js';
import { adventureTelevision } from '../../src/television/adventure-console.js';
import { median, millisecondsOverNode, type Suite } from '../measure.js';

const [WIDTH, HEIGHT, ITEMS, TURNS] = [40, 25, 200, 20_000];

/** A grid of 1,000 rooms, with an item and a rule of its own in every fifth. */
function largeGame(): string {
  const items = Array.from({ length: ITEMS }, (_, item) => item);
  return [
    `format: 1\nstart: 0\nallowDrop: true\ngrid: { width: ${WIDTH}, height: ${HEIGHT} }`,
    'vars: { turns: { start: 0, max: 100000, show: true } }',
    'everyTurn: [{ do: { add: { turns: 1 } } }]\nitems:',
    ...items.map((item) => `  gem_${item}: { in: ${item * 5} }`),
    'rules:',
    ...items.map((item) => `  - { command: rub gem_${item}, if: carrying >= 1, say: It shines. }`),
  ].join('\n');
}

/** Sweeps the grid row by row and back again, taking and rubbing each item on the way. */
function* sweep(session: Session): Iterable<string> {
  for (let row = 0; ; row++) {
    for (let column = 0; column < WIDTH; column++) {
      for (const { name } of session.status.things) yield* [`take the ${name}`, `rub ${name}`];
      if (column < WIDTH - 1) yield row % 2 === 0 ? 'go east' : 'w';
    }
    yield Math.floor(row / (HEIGHT - 1)) % 2 === 0 ? 'south' : 'north';
  }
}

/** Lines that the game has no answer to as they stand. A round of them ends where it began. */
const LOOSE_LINES = [
  'frobnicate',
  'get wibble',
  'polish gem 0',
  'use gem 0',
  'smell',
  'go to 1',
  'go back',
  'please drop my gem',
  'take gems',
];

function* looseLines(): Iterable<string> {
  for (;;) yield* LOOSE_LINES;
}

/** The milliseconds that each of the first `TURNS` lines takes, from words to text. */
function timesOf(session: Session, lines: Iterable<string>): number[] {
  let characters = 0;
  const television = adventureTelevision((line) => {
    characters += line.length;
  });
  const times: number[] = [];
  for (const line of lines) {
    const started = performance.now();
    for (const event of session.send(line)) television.show(event);
    if (times.push(performance.now() - started) === TURNS) break;
  }
  if (characters === 0) throw new Error('The game said nothing.');
  return times;
}

export const suite: Suite = function* (folder) {
  const startUp = millisecondsOverNode(folder, ['play', 'dragon']);
  yield {
    name: 'play dragon, to its first prompt',
    measured: `${startUp.toFixed(0)} ms over node -e 0`,
    target: '120 ms',
    met: startUp <= 120,
  };

  const session = new Session(readGame(largeGame()));
  const times = timesOf(session, sweep(session));
  if (session.now.turns !== TURNS) throw new Error('Some commands of the sweep were refused.');
  const slow = times.toSorted((a, b) => a - b)[Math.floor(TURNS * 0.99)] ?? Number.NaN;
  yield {
    name: 'a turn in 1,000 rooms with 200 items, from words to text',
    measured: `median ${median(times).toFixed(3)} ms, 99th percentile ${slow.toFixed(3)} ms`,
    target: '1 ms',
    met: median(times) < 1,
  };

  const loose = new Session(session.game.world);
  loose.send('get gem 0');
  const looseTimes = timesOf(loose, looseLines());
  // Of each round, the rub, the use, two steps, the drop and the take are turns.
  if (loose.now.turns < (TURNS / LOOSE_LINES.length) * 6 - 6) throw new Error('Some loose lines were not understood.');
  const medians = LOOSE_LINES.map((_, kind) => median(looseTimes.filter((_, at) => at % LOOSE_LINES.length === kind)));
  const slowest = Math.max(...medians);
  yield {
    name: `a loosely read line in that game, the slowest of ${LOOSE_LINES.length} kinds`,
    measured: `median ${slowest.toFixed(3)} ms, for "${LOOSE_LINES[medians.indexOf(slowest)]}"`,
    target: '1 ms',
    met: slowest < 1,
  };
};
