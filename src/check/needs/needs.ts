/**
 * Builds the graph of needs for a game, from one state on. Each method lists every way to achieve
 * its goal. Leaving a way out would make a finding blame the wrong thing, so in doubt it is hopeful.
 */

import { commandsWith } from '../../engine/actions.js';
import { HELD, holderOf, isCarried, known, NOWHERE, placeOf } from '../../engine/catalogue.js';
import { readVariable, whereIs } from '../../engine/conditions.js';
import type { Game } from '../../engine/game.js';
import { type Scene, thingAt } from '../../engine/model.js';
import { arrayStore } from '../../engine/store.js';
import { VERBS } from '../../engine/verbs/index.js';
import { type Guard, requires, type Verb, type VerbEffect } from '../../engine/verbs/verb.js';
import type { StateVector } from '../../proof/model.js';
import { plainWords, type Term, thingsNeeded } from '../../world/command.js';
import { type Condition, inRoom, not, onlyRoomOf } from '../../world/condition.js';
import { groupBy } from '../../world/lists.js';
import type { Effect, Rule } from '../../world/rule.js';
import type { PlacedRule } from '../../world/walk.js';
import { type Exit, isPortable, type Menu, PLAYER, type Room, type Thing } from '../../world/world.js';
import { roomIn } from '../play-out.js';
import { thingById } from '../words.js';
import { conditionNeed } from './conditions.js';
import { ALWAYS, NEVER, type Need, NeedGraph } from './graph.js';
import { type Achiever, endsTheVisit, type Sources, sourcesOf, type Target } from './sources.js';

/** How many earlier rules for the same command are taken into account. */
const MOST_RIVALS = 20;

/** Picks verbs by their guards and their effect. */
type VerbFilter = (verb: Verb, effect: VerbEffect) => boolean;

/** The needs of one game. Ask for those of interest, and then settle the graph. */
export class Needs {
  readonly graph = new NeedGraph();
  readonly game: Game;
  readonly scene: Scene;
  readonly sources: Sources;
  readonly startRooms: ReadonlySet<Room>;

  /** Several states may differ only in the player's room, as a game's starts do. */
  constructor(game: Game, states: readonly StateVector[]) {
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
        this.getPast(
          this.rulesFor(['go', this.game.lexicon.exitNamed(plainWords(exit.direction)) ?? exit.direction]),
          room.id,
        ),
        this.conditionIn(exit.condition, room.id),
        exit.door === undefined ? ALWAYS : this.unlock(thingById(this.game, exit.door)),
      ]);
    });
  }

  have(thing: Thing): Need {
    return this.graph.goal(thing, { kind: 'have', thing }, () => {
      if (isCarried(this.placeNow(thing))) return ALWAYS;
      if (!isPortable(thing)) return this.handedOver(thing);
      const rules = this.rulesFor(['get', known(this.game.catalogue.things, thing.id)]);
      return this.wherever(thing, (place) =>
        this.graph.all([this.reachInto(place), this.getPast(rules, this.game.world.rooms[place]?.id)]),
      );
    });
  }

  reach(thing: Thing): Need {
    return this.graph.goal(thing, { kind: 'reach', thing }, () => {
      if (thing.kind === 'door') {
        const sides = this.game.possibleRooms[known(this.game.catalogue.things, thing.id)] ?? [];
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
        this.byVerb(thing, (verb) => requires(verb, 'locked')),
        this.effectOn(`variable ${thing.id}`, (effect) => effect.kind === 'set' && effect.value !== 'locked'),
      ]),
    );
  }

  /**
   * Works back from the built-in verbs that `isWanted` to what their guards ask: to carry a thing or
   * else to reach it, and to have unlocked what must not be locked. `place` is where the thing is to go.
   */
  byVerb(thing: Thing, isWanted: VerbFilter, place?: Room | Thing): Need {
    const ways = this.commandsOn(thing, isWanted).flatMap(({ verb, other }) => {
      if (place && other && other !== place) return [];
      const rest = [
        ...(other ? [this.access(other, verb, true), this.unlocked(other, verb, true)] : []),
        this.unlocked(thing, verb),
        place && 'exits' in place ? this.stay(place) : ALWAYS,
      ];
      return [{ access: this.access(thing, verb), rest: this.graph.all(rest) }];
    });
    const shared = groupBy(ways, ({ access }) => access);
    return this.graph.any(
      shared.map((group) => this.graph.all([group[0].access, this.graph.any(group.map(({ rest }) => rest))])),
    );
  }

  /** The built-in commands with a wanted effect on a thing, each with its second thing. */
  commandsOn(thing: Thing, isWanted: VerbFilter): { verb: Verb; other: Thing | undefined }[] {
    const { game } = this;
    return VERBS.filter((verb) => verb.effect && isWanted(verb, verb.effect)).flatMap((verb) =>
      Array.from(commandsWith(game, verb, [known(game.catalogue.things, thing.id)]), (terms) => ({
        verb,
        other: game.world.things[thingsNeeded(terms)[1] ?? -1],
      })),
    );
  }

  defeat(thing: Thing): Need {
    return this.graph.goal(thing, { kind: 'defeat', thing }, () => {
      const rules = this.rulesFor(['attack', known(this.game.catalogue.things, thing.id)]);
      return this.graph.all([this.reach(thing), this.getPast(rules)]);
    });
  }

  run(rule: Rule): Need {
    const placed = known(this.sources.rules, rule);
    return this.graph.goal(rule, { kind: 'run', placed }, () =>
      this.graph.all([
        this.unspent(rule),
        this.occasion(placed),
        this.conditionIn(rule.condition, placed.on === 'enter' ? placed.room.id : undefined),
      ]),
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

  private access(thing: Thing, verb: Verb, ofSecond?: true): Need {
    return requires(verb, 'carried', ofSecond) ? this.have(thing) : this.reach(thing);
  }

  private unlocked(thing: Thing, { guards = [] }: Verb, ofSecond?: true): Need {
    const stopsLocked = ({ fact, refusesWhen }: Guard): boolean =>
      refusesWhen ? fact === 'locked' || fact === 'shut' : fact === 'open';
    return thing.closure && guards.some((guard) => guard.ofSecond === ofSecond && stopsLocked(guard))
      ? this.unlock(thing)
      : ALWAYS;
  }

  private source({ owner, within }: Achiever): Need {
    const start = 'rule' in owner ? this.run(owner.rule) : this.meet(thingById(this.game, owner.character));
    return this.graph.all([start, ...within.map((condition) => this.condition(condition))]);
  }

  /** A thing is where it is now, or where a rule puts it. Wherever the player puts it, the player had it first. */
  private wherever(thing: Thing, access: (place: number) => Need): Need {
    const at = (place: number): Need => (place === NOWHERE ? NEVER : access(place));
    const moves = (this.sources.effects.get(`thing ${thing.id}`) ?? []).map((source) => {
      const { effect } = source;
      // Where these put the thing depends on the play, so it is hoped to be within reach.
      if (effect.kind === 'bring' || effect.kind === 'swap') return this.source(source);
      return effect.kind === 'move' && effect.place !== PLAYER
        ? this.graph.all([this.source(source), at(placeOf(this.game.catalogue, effect.place))])
        : NEVER;
    });
    return this.graph.any([at(this.placeNow(thing)), this.handedOver(thing), ...moves]);
  }

  private handedOver(thing: Thing): Need {
    const holders = this.sources.lootedFrom.get(thing.id) ?? [];
    const gives = (effect: Effect): boolean =>
      effect.kind === 'give' ||
      effect.kind === 'swap' ||
      (effect.kind === 'move' && placeOf(this.game.catalogue, effect.place) === HELD);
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
      const avoid = fatal.map((rule) => (rule.once ? ALWAYS : this.conditionFails(rule, room.id)));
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
        const { rule } = placed;
        if (rule.wildcard) return ALWAYS;
        const actions = this.sources.actions.get(rule) ?? [];
        // Synonyms that need the same things are one way, and not several.
        const distinct = groupBy(actions, (action) =>
          action.rules[0] === rule ? action.things.toSorted().join() : action,
        );
        const ways = distinct.map(([{ things, rules }]) =>
          this.graph.all([
            ...things.map((thing) => this.reach(thingAt(this.game, thing))),
            this.getPast(before(rule, rules), onlyRoomOf(rule.condition)),
          ]),
        );
        return this.graph.any(ways);
      }
      case 'enter':
        return this.graph.all([
          this.enter(placed.room),
          this.getPast(before(placed.rule, placed.room.enter), placed.room.id),
        ]);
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

  /** The rules that get to answer a built-in command before it can do its work. */
  private rulesFor(terms: readonly Term[]): readonly Rule[] {
    const rules = this.game.grammar.actionFor(terms)?.rules ?? [];
    // A wildcard may let a longer form of the command through, such as "get lamp from box".
    return terms[0] === 'go' ? rules : rules.filter(({ wildcard }) => !wildcard || wildcard.except.length === 0);
  }

  /** For none of these rules to answer first. `room` is where the player then is, if that is known. */
  private getPast(rivals: readonly Rule[], room?: string): Need {
    const standing = rivals.filter((rival) => !rival.once && inRoom(rival.condition, room) !== false);
    return this.graph.all(
      standing
        .slice(0, MOST_RIVALS)
        .map((rule) => this.graph.goal(Symbol(), { kind: 'get-past', rule }, () => this.conditionFails(rule, room))),
    );
  }

  private conditionIn(condition: Condition | undefined, room: string | undefined): Need {
    const left = inRoom(condition, room);
    if (typeof left === 'boolean') return left ? ALWAYS : NEVER;
    return this.condition(left);
  }

  private conditionFails({ condition }: Rule, room: string | undefined): Need {
    return condition ? this.conditionIn(not(condition), room) : NEVER;
  }

  private unspent(rule: Rule): Need {
    if (!rule.once || this.scene.store.get(known(this.game.layout.once, rule.id)) === 0) return ALWAYS;
    return this.graph.goal(rule, { kind: 'unspent', rule }, () => NEVER);
  }
}

function before(rule: Rule, rules: readonly Rule[]): readonly Rule[] {
  return rules.slice(0, rules.indexOf(rule));
}
