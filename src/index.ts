/** The public library. Everything exported here keeps working in later releases, so add only what is meant to stay. */

export { battleEvents } from './battle/battle.js';
export type { BattleEvent, BattleOptions, BattleOutcome } from './battle/events.js';
export { type RoomSummary, summariseBattle } from './battle/summary.js';
export { type CheckFileOptions, checkFile, type FileReport } from './check/check-source.js';
export { checkWorld, type Solution, type SolveOptions, solveWorld } from './check/check-world.js';
export { type Fixed, fixGame } from './check/fix/fix-game.js';
export type { CheckOptions, Report, Verdict, Walkthrough } from './check/report.js';
export { drawFlowchart, type FlowchartOptions } from './draw/flowchart.js';
export { drawMap, type MapOptions } from './draw/map.js';
export { writePseudocode } from './draw/pseudocode.js';
export type { GameEvent, Status } from './engine/events.js';
export { readMaze } from './read/maze/index.js';
export type { ReadFile } from './read/yaml/files.js';
export { type ReadOptions, readGame } from './read/yaml/read-game.js';
export { adventureTelevision } from './television/adventure-console.js';
export { classicTelevision } from './television/battle-classic.js';
export { consoleTelevision as battleTelevision } from './television/battle-console.js';
export { type Play, type PlayOptions, runBattle, startGame } from './television/run.js';
export type { Television } from './television/television.js';
export type { Finding, FindingCode, Severity, Splice } from './world/finding.js';
export type { Maze } from './world/maze.js';
export { InputError, type Position, type Problem } from './world/source.js';
export type { World } from './world/world.js';
