/** Redraws the README's picture from `examples/holes.yaml`. Run it with `npx tsx scripts/draw-readme-map.ts`. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { checkWorld } from '../src/check/check-world.js';
import { drawMap } from '../src/draw/map.js';
import { readGame } from '../src/read/yaml/read-game.js';

const images = new URL('../docs/images/', import.meta.url);
const world = readGame(readFileSync(new URL('../examples/holes.yaml', import.meta.url), 'utf8'));
const { findings } = checkWorld(world);

mkdirSync(images, { recursive: true });
writeFileSync(new URL('map-with-holes.svg', images), drawMap(world, { format: 'svg', findings }));
