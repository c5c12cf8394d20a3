/** Plays a list of commands and notes where each one leads, so that a map can draw the route. */
import type { Room, World } from '../world/world.js';
import { Session } from './session.js';

/** For each command, the ids of the rooms that it takes the player through. `start` is one of the world's starts. */
export function traceCommands(
  world: World,
  start: string,
  commands: readonly string[],
): { command: string; entered: string[] }[] {
  const entered: string[] = [];
  const tracer = { entered: (room: number) => entered.push((world.rooms[room] as Room).id) };
  const session = new Session(world, { start, tracer });
  return commands.map((command) => {
    entered.length = 0;
    session.send(command);
    return { command, entered: [...entered] };
  });
}
