/**
 * Turns a maze into an adventure that is played by hand and ends as its battle does. Each monster
 * bars the only exit, and its loot is the room's item, so the player has no choice that matters.
 */

import type { Figures, Maze, MazeItem, MazeRoom } from '../../world/maze.js';
import type { CommandRule } from '../../world/rule.js';
import { inputError } from '../../world/source.js';
import { unaccented, withCommas } from '../../world/text.js';
import { EMPTY_WORLD, type Room, type Thing, type Variable, type World } from '../../world/world.js';

/** The most rooms that are converted. Nobody plays more by hand. */
const MOST_CONVERTED_ROOMS = 1000;

const FORWARD = 'north';
const LONGEST_ID_STEM = 30;
/** Speed stops falling here, while it is still exact. No items can lift it back to 0, so no fight changes. */
const SLOWEST = -1e15;

/** A room of the maze, with ids for its parts. */
interface Stage extends MazeRoom {
  readonly id: string;
  readonly monsterId: string;
  readonly itemId: string;
  /** The hero's attack in this room. Only items change it, so it is known without a fight. */
  readonly heroAttack: number;
}

/** The adventure for a maze. Throws an `InputError` if it has too many rooms. */
export function mazeToWorld(maze: Maze): World {
  const { hero } = maze;
  const stages = stagesOf(maze);
  return {
    ...EMPTY_WORLD,
    title: `${hero.name} in the Maze`,
    intro: `A monster bars each way ${FORWARD}. Attack it until it falls, then go on.`,
    starts: stages.slice(0, 1).map(({ id }) => id),
    player: { name: hero.name, death: 'The maze has claimed another hero.' },
    variables: figuresOf(hero, stages),
    rooms: stages.map((stage, at) => roomOf(stage, stages[at + 1])),
    things: [
      ...stages.flatMap(({ itemId, item }) => (item ? [itemOf(itemId, item)] : [])),
      ...stages.map((stage) => monsterOf(stage, stage === stages.at(-1))),
    ],
    rules: stages.filter(({ heroAttack, monster }) => heroAttack <= 0 && monster.attack === 0).map(stalemateOf),
  };
}

function stagesOf({ hero, rooms }: Maze): Stage[] {
  const stages: Stage[] = [];
  let heroAttack = hero.attack;
  for (const room of rooms) {
    if (stages.length === MOST_CONVERTED_ROOMS) {
      throw inputError(
        `a maze of more than ${withCommas(MOST_CONVERTED_ROOMS)} rooms is too long to become an adventure`,
        'convert a shorter maze, or watch this one with "roomwright battle"',
        room.line === undefined ? undefined : { line: room.line, column: 1 },
      );
    }
    stages.push({ ...room, ...idsOf(room, stages.length + 1), heroAttack });
    heroAttack += room.item?.attack ?? 0;
  }
  return stages;
}

/** Every id ends in its room's number. That tells repeated names apart, and keeps clear of words such as `player`. */
function idsOf(room: MazeRoom, number: number): Pick<Stage, 'id' | 'monsterId' | 'itemId'> {
  const taken = new Set<string>();
  const idFor = (name: string, role: string): string => {
    const words = unaccented(name)
      .slice(0, LONGEST_ID_STEM)
      .match(/[a-z]+/g);
    let stem = words?.join('_') ?? role;
    while (taken.has(stem)) stem += `_${role}`;
    taken.add(stem);
    return `${stem}_${number}`;
  };
  return {
    id: idFor(room.name, 'room'),
    monsterId: idFor(room.monster.name, 'monster'),
    itemId: idFor(room.item?.name ?? '', 'item'),
  };
}

function roomOf({ id, name }: Stage, next: Stage | undefined): Room {
  const exits = next ? [{ direction: FORWARD, to: next.id, oneWay: true }] : [];
  return { id, name, description: [], exits, enter: [] };
}

function monsterOf({ id, monsterId, itemId, item, monster: { name, ...figures } }: Stage, isLast: boolean): Thing {
  const loot = item ? [itemId] : [];
  return {
    ...plainThing(monsterId, name, 'character'),
    place: id,
    // The win comes before the check for death, so the last item's curse cannot undo it.
    monster: isLast
      ? { ...figures, loot, bars: [], defeated: { effects: [{ kind: 'win', text: 'The last monster is dead.' }] } }
      : { ...figures, loot, bars: [FORWARD] },
  };
}

function itemOf(id: string, { name, ...bonus }: MazeItem): Thing {
  const hasBonus = Object.values(bonus).some((figure) => figure !== 0);
  return { ...plainThing(id, name, 'item'), ...(hasBonus && { bonus }) };
}

function plainThing(id: string, name: string, kind: Thing['kind']): Thing {
  return { id, kind, name, aliases: [], tags: [], description: [] };
}

function stalemateOf({ monsterId }: Stage): CommandRule {
  return {
    commands: [`attack ${monsterId}`],
    condition: { kind: 'compare', variable: 'attack', is: '<=', value: 0 },
    effects: [{ kind: 'lose', text: 'Neither of you can hurt the other, and the way stays barred.' }],
  };
}

/** The player's figures, with bounds wide enough that clamping never changes a fight. */
function figuresOf(hero: Figures, stages: readonly Stage[]): Variable[] {
  const sum = (of: (stage: Stage) => number): number => stages.reduce((total, stage) => total + of(stage), 0);
  const mostHealth = hero.health + sum(({ item }) => Math.max(0, item?.health ?? 0));
  const lostSpeed = sum((stage) => mostBlows(stage, mostHealth) * stage.monster.speedDamage);
  const leastSpeed = Math.max(SLOWEST, hero.speed - lostSpeed);
  return [
    { id: 'health', kind: 'number', show: true, start: hero.health, min: 0, max: mostHealth },
    { id: 'attack', kind: 'number', show: true, start: hero.attack, min: hero.attack, max: hero.attack },
    { id: 'speed', kind: 'number', show: true, start: hero.speed, min: leastSpeed, max: hero.speed },
  ];
}

/** No fewer than the blows that the room's monsters land before one side is dead. A clone adds at most one. */
function mostBlows({ monster, heroAttack }: Stage, mostHealth: number): number {
  if (heroAttack > 0) return Math.ceil(monster.health / heroAttack) + Number(monster.clonable);
  return monster.attack > 0 ? Math.ceil(mostHealth / monster.attack) : 0;
}
