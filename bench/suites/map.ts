/** Maps of 1,000 rooms, as a whole process and without the proof: a tidy grid, and a tangle that fits no grid. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { opposite } from '../../src/world/directions.js';
import { Dice } from '../dice.js';
import { MAIN, median, runNode, type Suite } from '../measure.js';

const ROOMS = 1000;
const RUNS = 5;
const TARGET_SECONDS = 2;
const WAYS = ['north', 'east', 'south', 'west', 'up', 'down', 'ladder', 'hatch'];

/** Each room is joined to an earlier one, and then as many joins again are made between any two. */
function tangle(): string {
  const dice = new Dice(1);
  const exits = Array.from({ length: ROOMS }, () => new Map<string, number>());
  const tryToJoin = (from: number, to: number): boolean => {
    const way = dice.pick(WAYS);
    const back = opposite(way) ?? way;
    if (from === to || exits[from]?.has(way) || exits[to]?.has(back)) return false;
    exits[from]?.set(way, to);
    exits[to]?.set(back, from);
    return true;
  };
  for (let room = 1; room < ROOMS; ) if (tryToJoin(dice.roll(0, room - 1), room)) room++;
  for (let joins = 0; joins < ROOMS; ) if (tryToJoin(dice.roll(0, ROOMS - 1), dice.roll(0, ROOMS - 1))) joins++;
  const rooms = exits.map(
    (ways, room) => `  ${room}: { exits: { ${[...ways].map((way) => way.join(': ')).join(', ')} } }`,
  );
  return ['format: 1', 'start: 0', 'rooms:', ...rooms, ''].join('\n');
}

/** The map's benchmarks. */
export const suite: Suite = function* (folder) {
  const games = { grid: 'format: 1\nstart: 0\ngrid: { width: 40, height: 25 }\n', tangle: tangle() };
  for (const [name, text] of Object.entries(games)) {
    writeFileSync(join(folder, 'game.yaml'), text);
    for (const format of ['text', 'svg']) {
      const runs = Array.from({ length: RUNS }, () =>
        runNode(folder, [MAIN, 'map', 'game.yaml', '--no-check', '--format', format]),
      );
      const isWhole = runs.every(
        ({ status, outputFile }) => status === 0 && readFileSync(outputFile, 'utf8').includes(`${ROOMS - 1}`),
      );
      if (!isWhole) throw new Error(`the ${name} was not drawn as ${format}`);
      const seconds = median(runs.map((run) => run.seconds));
      yield {
        name: `map, 1,000 rooms in a ${name}, ${format}`,
        measured: `${seconds.toFixed(2)} s`,
        target: `${TARGET_SECONDS} s`,
        met: seconds < TARGET_SECONDS,
      };
    }
  }
};
