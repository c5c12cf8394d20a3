/**
 * Builds the graph of needs for a game, from one state on. Each method lists every way to achieve
 * its goal. Leaving a way out would make a finding blame the wrong thing, so in doubt it is hopeful.
 */
import { known, placeOf } from '../../engine/catalogue.js';
import { readVariable, whereIs } from '../../engine/conditions.js';
import type { Game } from '../../engine/game.js';
import { type Scene, thingAt } from '../../engine/model.js';
import { HELD, holderOf, isCarried, NOWHERE } from '../../engine/places.js';
import { arrayStore } from '../../engine/store.js';
import type { Condition, Effect, Rule } from '../../world/rule.js';
import type { PlacedRule } from '../../world/walk.js';
import { type Exit, isPortable, type Menu, PLAYER, type Room, type Thing } from '../../world/world.js';
import { roomIn } from '../play-out.js';
import type { State } from '../searcher.js';
import { thingById } from '../words.js';
import { ALWAYS, NEVER, type Need, NeedGraph } from './graph.js';
import { endsTheVisit, not, type Source, type Sources, sourcesOf, type Target } from './sources.js';
import { conditionNeed } from './tests.js';

/** How many earlier rules for the same command are taken into account. */
const MOST_RIVALS = 20;

/** The needs of one game. Ask for those of interest, and then settle the graph. */
export class Needs {
  readonly graph = new NeedGraph();
  readonly game: Game;
  readonly scene: Scene;
  readonly sources: Sources;
  private readonly startRooms: ReadonlySet<Room>;

  /** Several states may differ only in the player's room, as a game's starts do. */
  constructor(game: Game, states: readonly State[]) {
    this.game = game;
    this.scene = { game, store: arrayStore([...(states[0] ?? [])]) };
    this.sources = sourcesOf(game);
    this.startRooms = new Set(states.map((state) => roomIn(game, state)));
  }

  win(): Need {
    return this.graph.goal('win', { kind: 'win' }, () => this.effectOn('win'));
  }

  enter(room: Room): Need {
    return this.graph.goal(room, { kind: 'enter', room }, () => {
      const exits = (this.sources.exitsInto.get(room.id) ?? []).map((way) => this.exit(way.room, way.exit));
      return this.graph.any([...exits, this.moveTo(room)]);
    });
  }

  moveTo(room: Room): Need {
    return this.graph.goal(room, { kind: 'move-to', room }, () => this.effectOn(`room ${room.id}`));
  }

  stay(room: Room): Need {
    return this.graph.goal(room, { kind: 'stay', room }, () =>
      this.startRooms.has(room) ? ALWAYS : this.graph.all([this.enter(room), this.survive(room)]),
    );
  }

  /** To be in a room for a moment, even if that ends the game. */
  visit(room: Room): Need {
    return this.startRooms.has(room) ? ALWAYS : this.enter(room);
  }

  exit(room: Room, exit: Exit): Need {
    // Rooms may share one exit object, so the key cannot be the object itself.
    return this.graph.goal(`${exit.direction}\n${room.id}`, { kind: 'exit', room, exit }, () => {
      const guards = (this.game.guards[known(this.game.catalogue.rooms, room.id)] ?? [])
        .map((guard) => thingAt(this.game, guard))
        .filter(({ monster }) => monster?.bars.includes(exit.direction));
      return this.graph.all([
        this.stay(room),
        ...guards.map(({ id }) => this.condition(not({ kind: 'in', thing: id, place: room.id }))),
        this.condition(exit.condition),
        exit.door === undefined ? ALWAYS : this.unlock(thingById(this.game, exit.door)),
      ]);
    });
  }

  have(thing: Thing): Need {
    return this.graph.goal(thing, { kind: 'have', thing }, () => {
      if (isCarried(this.placeNow(thing))) return ALWAYS;
      return isPortable(thing) ? this.reach(thing) : this.handedOver(thing);
    });
  }

  reach(thing: Thing): Need {
    return this.graph.goal(thing, { kind: 'reach', thing }, () => {
      if (thing.kind === 'door') {
        const sides = this.game.haunts[known(this.game.catalogue.things, thing.id)] ?? [];
        return this.graph.any([...sides].map((room) => this.stay(this.game.world.rooms[room] as Room)));
      }
      return this.wherever(thing, (place) => this.reachInto(place));
    });
  }

  meet(thing: Thing): Need {
    if (thing.kind === 'door') return ALWAYS;
    return this.graph.goal(thing, { kind: 'meet', thing }, () =>
      this.wherever(thing, (place) => (place >= 0 ? this.visit(this.game.world.rooms[place] as Room) : ALWAYS)),
    );
  }

  unlock(thing: Thing): Need {
    if (readVariable(this.scene, thing.id) !== 'locked') return ALWAYS;
    return this.graph.goal(thing, { kind: 'unlock', thing }, () =>
      this.graph.any([
        this.turnKey(thing),
        this.effectOn(`variable ${thing.id}`, (effect) => effect.kind === 'set' && effect.value !== 'locked'),
      ]),
    );
  }

  turnKey(thing: Thing): Need {
    const keys = this.game.world.things.filter(({ unlocks }) => unlocks?.includes(thing.id));
    return this.graph.all([this.reach(thing), this.graph.any(keys.map((key) => this.have(key)))]);
  }

  defeat(thing: Thing): Need {
    return this.graph.goal(thing, { kind: 'defeat', thing }, () => this.reach(thing));
  }

  run(rule: Rule): Need {
    const placed = known(this.sources.rules, rule);
    return this.graph.goal(rule, { kind: 'run', placed }, () =>
      this.graph.all([this.unspent(rule), this.occasion(placed), this.condition(rule.condition)]),
    );
  }

  condition(condition: Condition | undefined): Need {
    return condition ? conditionNeed(this, condition) : ALWAYS;
  }

  effectOn(target: Target, isWanted: (effect: Effect) => boolean = () => true): Need {
    const sources = (this.sources.effects.get(target) ?? []).filter(({ effect }) => isWanted(effect));
    return this.graph.any(sources.map((source) => this.source(source)));
  }

  placeNow(thing: Thing): number {
    return whereIs(this.scene, known(this.game.catalogue.things, thing.id));
  }

  private source({ owner, within }: Source): Need {
    const start = 'rule' in owner ? this.run(owner.rule) : this.meet(thingById(this.game, owner.character));
    return this.graph.all([start, ...within.map((condition) => this.condition(condition))]);
  }

  /** A thing is where it is now, or where a rule puts it. Wherever the player puts it, the player had it first. */
  private wherever(thing: Thing, access: (place: number) => Need): Need {
    const at = (place: number): Need => (place === NOWHERE ? NEVER : access(place));
    const moves = (this.sources.effects.get(`thing ${thing.id}`) ?? []).map((source) =>
      source.effect.kind === 'move' && source.effect.place !== PLAYER
        ? this.graph.all([this.source(source), at(placeOf(this.game.catalogue, source.effect.place))])
        : NEVER,
    );
    return this.graph.any([at(this.placeNow(thing)), this.handedOver(thing), ...moves]);
  }

  private handedOver(thing: Thing): Need {
    const holders = this.sources.lootedFrom.get(thing.id) ?? [];
    const gives = (effect: Effect): boolean =>
      effect.kind === 'give' || (effect.kind === 'move' && placeOf(this.game.catalogue, effect.place) === HELD);
    return this.graph.any([this.effectOn(`thing ${thing.id}`, gives), ...holders.map((each) => this.defeat(each))]);
  }

  private reachInto(place: number): Need {
    if (isCarried(place)) return ALWAYS;
    const holder = holderOf(place);
    if (holder === undefined) {
      const room = this.game.world.rooms[place] as Room;
      return this.graph.all([this.stay(room), this.see(room)]);
    }
    const outer = thingAt(this.game, holder);
    return this.graph.all([this.reach(outer), outer.closure ? this.unlock(outer) : ALWAYS]);
  }

  private see(room: Room): Need {
    const { dark } = room;
    if (dark === undefined) return ALWAYS;
    return this.graph.goal(room, { kind: 'see', room }, () => {
      const lights = this.game.lights.map((light) => this.lightUp(thingAt(this.game, light), room));
      return this.graph.any([dark === true ? NEVER : this.condition(not(dark)), ...lights]);
    });
  }

  /** A light that lies in another room must be fetched. One that a rule or a container may carry need not be. */
  private lightUp(light: Thing, room: Room): Need {
    const lit: Condition = { kind: 'compare', variable: light.id, is: '=', value: 'on' };
    const comes = this.wherever(light, (place) =>
      place >= 0 && this.game.world.rooms[place] !== room ? this.have(light) : ALWAYS,
    );
    return this.graph.all([comes, light.light === 'always' ? ALWAYS : this.condition(lit)]);
  }

  private survive(room: Room): Need {
    const fatal = room.enter.filter((rule) => endsTheVisit(rule, room));
    if (fatal.length === 0) return ALWAYS;
    return this.graph.goal(room, { kind: 'survive', room }, () => {
      // A spent once-only rule is passed over, whatever its condition.
      const avoid = fatal.map((rule) => (rule.once ? ALWAYS : this.conditionFails(rule)));
      // A harmless rule that holds keeps the rules after it from running.
      const shelters = room.enter
        .slice(0, room.enter.indexOf(fatal.at(-1) as Rule))
        .filter((rule) => !fatal.includes(rule))
        .map((rule) => this.condition(rule.condition));
      return this.graph.any([this.graph.all(avoid), ...shelters]);
    });
  }

  /** Whatever sets a rule off, apart from its own condition. */
  private occasion(placed: PlacedRule): Need {
    switch (placed.on) {
      case 'command': {
        if (placed.rule.wildcard) return ALWAYS;
        const typed = (this.sources.actions.get(placed.rule) ?? []).map(({ things, rules }) =>
          this.graph.all([
            ...things.map((thing) => this.reach(thingAt(this.game, thing))),
            this.beFirst(placed.rule, rules),
          ]),
        );
        return this.graph.any(typed);
      }
      case 'enter':
        return this.graph.all([this.enter(placed.room), this.beFirst(placed.rule, placed.room.enter)]);
      case 'every-turn':
        return ALWAYS;
      case 'choice':
        return this.graph.all([this.reach(thingById(this.game, placed.menu.character)), this.open(placed.menu)]);
      case 'defeat':
        return this.defeat(placed.monster);
    }
  }

  /** Talking opens a character's first menu. Any other is open already, or needs a `menu` effect. */
  private open(menu: Menu): Need {
    const { world, layout } = this.game;
    const first = world.menus.find(({ character }) => character === menu.character);
    const now = world.menus[this.scene.store.get(layout.menu as number)];
    return menu === first || menu === now ? ALWAYS : this.effectOn(`menu ${menu.id}`);
  }

  private beFirst(rule: Rule, rivals: readonly Rule[]): Need {
    const earlier = rivals.slice(0, Math.min(MOST_RIVALS, rivals.indexOf(rule))).filter((rival) => !rival.once);
    return this.graph.all(
      earlier.map((rival) =>
        this.graph.goal(rival, { kind: 'get-past', rule: rival }, () => this.conditionFails(rival)),
      ),
    );
  }

  private conditionFails({ condition }: Rule): Need {
    return condition ? this.condition(not(condition)) : NEVER;
  }

  private unspent(rule: Rule): Need {
    if (!rule.once || this.scene.store.get(known(this.game.layout.once, rule.id)) === 0) return ALWAYS;
    return this.graph.goal(rule, { kind: 'unspent', rule }, () => NEVER);
  }
}
