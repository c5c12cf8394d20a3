/** A maze's verdict, in the shape of every other report. */
import type { Maze } from '../world/maze.js';
import { checkMaze } from './maze.js';
import type { Report } from './report.js';

/** A maze leaves the hero no choice, so there are no states to count and no commands to give. */
export function mazeReport(maze: Maze): Report & { readonly leastHealth?: number } {
  const { winnable, ...rest } = checkMaze(maze);
  return { verdict: winnable ? 'sound' : 'has-holes', winnable, states: '0', walkthroughs: [], ...rest };
}
