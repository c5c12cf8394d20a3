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

export const suite: Suite = function* (folder) {
  const startUp = millisecondsOverNode(folder, ['play', 'dragon']);
  yield {
    name: 'play dragon, to its first prompt',
    measured: `${startUp.toFixed(0)} ms over node -e 0`,
    target: '120 ms',
    met: startUp <= 120,
  };

  const session = new Session(readGame(largeGame()));
  let characters = 0;
  const television = adventureTelevision((line) => {
    characters += line.length;
  });
  const times: number[] = [];
  for (const command of sweep(session)) {
    const started = performance.now();
    for (const event of session.send(command)) television.show(event);
    if (times.push(performance.now() - started) === TURNS) break;
  }
  if (session.now.turns !== TURNS || characters === 0) throw new Error('Some commands of the sweep were refused.');
  const slow = times.toSorted((a, b) => a - b)[Math.floor(TURNS * 0.99)] ?? Number.NaN;
  yield {
    name: 'a turn in 1,000 rooms with 200 items, from words to text',
    measured: `median ${median(times).toFixed(3)} ms, 99th percentile ${slow.toFixed(3)} ms`,
    target: '1 ms',
    met: median(times) < 1,
  };
};
