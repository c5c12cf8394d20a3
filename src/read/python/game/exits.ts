/**
 * Finds where each direction leads from each room, by what the code does with it. So a dict, a chain
 * of `if`s and a function for each room are all read alike, and an exit that is written down but can
 * never be taken shows up.
 */
import { AT_START, type State } from '../logic/supposition.js';
import type { Step } from '../logic/terms.js';
import type { Span } from '../syntax/tree.js';
import { agrees, meansQuitting } from '../words.js';
import { answersFor, directionSpellings, type Recipe } from './commands.js';
import type { Game } from './game.js';
import type { Answers } from './inquiry.js';
import type { TableExit } from './tables.js';

/** One direction out of one room. */
export interface Way {
  readonly from: string;
  readonly direction: string;
  /** Absent when going that way ends the game, and the code names no room for it. */
  readonly to: string | undefined;
  /** What the player types. Absent when nothing was found that takes it. */
  readonly answers?: Answers | undefined;
  readonly written?: TableExit | undefined;
  /** The step that makes the move. */
  readonly step?: Step | undefined;
  /** The items without which it cannot be taken. Empty when only their number matters. */
  needs?: readonly string[] | undefined;
  /** Whether it can be taken hangs on something that was not followed. */
  readonly isUncertain?: boolean;
}

/** The rooms that have been looked at, each with its ways out. */
export class Survey {
  readonly ways = new Map<string, Way[]>();
  /** The moves of the code that some command has been seen to reach. */
  readonly witnessed = new Set<Step>();

  /** How many rooms each move has been seen to lead out of. */
  private readonly uses = new Map<Step, Set<string>>();
  private readonly game: Game;
  private readonly mentioned: ReadonlyMap<string, string>;
  /** The names of the table's rooms, by their lower case. */
  private readonly spelt: ReadonlyMap<string, string>;

  constructor(game: Game) {
    this.game = game;
    this.mentioned = game.commands.directions();
    const spelt = new Map([...(game.table?.rooms.keys() ?? [])].map((name) => [name.toLowerCase(), name]));
    this.spelt = spelt;
    this.exploreAll();

    const aliases = [...this.ways].filter(
      ([name, ways]) =>
        !game.table?.rooms.has(name) && spelt.has(name.toLowerCase()) && ways.some(({ answers }) => answers),
    );
    if (aliases.length === 0) return;
    for (const [name] of aliases) game.alias(name, spelt.get(name.toLowerCase()) ?? name);
    this.ways.clear();
    this.exploreAll();
  }

  /** Every way of every room. */
  all(): Way[] {
    return [...this.ways.values()].flat();
  }

  /** Whether the code moves by looking the direction up, as against spelling out each move. */
  followsTable(): boolean {
    const rooms = this.game.table?.rooms.size ?? 0;
    if (this.game.keyThatWouldWork) return true;
    return rooms > 0 && [...this.uses.values()].some(({ size }) => size >= Math.min(2, rooms - 1));
  }

  /** Looks at some rooms, and at all that they lead to. */
  explore(names: readonly string[]): void {
    const queue = new Set(names);
    for (const name of queue) {
      if (this.ways.has(name)) continue;
      const ways = this.waysFrom(name, AT_START);
      this.ways.set(name, ways);
      for (const { to } of ways) if (to !== undefined) queue.add(to);
    }
  }

  /** The ways out of a room, for a player who has what `base` says. */
  waysFrom(name: string, base: State): Way[] {
    const { game } = this;
    const state = game.stateIn(name, base);
    const isListed = game.table?.rooms.has(name) === true;
    const written = game.table?.rooms.get(isListed ? name : (this.spelt.get(name.toLowerCase()) ?? name))?.exits ?? [];
    const untaken = (exit: TableExit): Way => ({
      from: name,
      direction: exit.direction,
      to: game.spelt(exit.to),
      written: exit,
    });
    const idle = game.inquiry.outcome(state);
    if (idle.ends()) return isListed ? written.map(untaken) : [];
    // Asking again in the same room is no move.
    for (const store of game.room.stores) {
      if (idle.happens(store) && game.nameOf(idle.supposition.value(store.value)) === name) this.witnessed.add(store);
    }
    const stores = game.inquiry.possible(game.moves(), state);
    const options = [
      ...written.map((exit) => ({ direction: exit.direction, key: exit.key, exit })),
      ...[...this.mentioned]
        .filter(([direction]) => !written.some((exit) => exit.direction === direction))
        .map(([direction, key]) => ({ direction, key, exit: undefined })),
    ];
    const attempt = (recipe: Recipe, { direction, key, exit }: (typeof options)[number]): Way | undefined =>
      this.take(
        name,
        state,
        direction,
        answersFor(recipe, directionSpellings(direction, key)),
        exit,
        base === AT_START,
      );
    const known = options.map((option) => {
      for (const recipe of game.moveRecipes.slice(-4)) {
        const way = attempt(recipe, option);
        if (way) return way;
      }
      return undefined;
    });
    const ways = options.flatMap((option, place): Way[] => {
      const way = known[place];
      if (way) return [way];
      const untried = option.exit ? stores : stores.filter((step) => !this.witnessed.has(step));
      const recipe = game.findMove(
        untried,
        state,
        directionSpellings(option.direction, option.key),
        option.exit !== undefined,
      );
      const found = typeof recipe === 'string' ? undefined : attempt(recipe, option);
      if (found && typeof recipe !== 'string') game.moveRecipes.push(recipe);
      if (found || !option.exit || !isListed || option.exit.to === name) return found ? [found] : [];
      return [{ ...untaken(option.exit), isUncertain: recipe !== 'none' }];
    });
    // A list of neighbours is not what the player types, if directions lead to those same rooms.
    const reached = new Set(ways.flatMap(({ to, answers }) => (answers ? [to] : [])));
    return ways.filter(({ answers, written: exit, to }) => answers || exit?.key !== to || !reached.has(to));
  }

  /** Whether a way leads where it does for a player who has what `base` says. */
  isOpen({ from, direction, answers, to, written }: Way, base: State): boolean {
    const way = answers && this.take(from, this.game.stateIn(from, base), direction, answers, written, false);
    return way !== undefined && way.to === to && (way.step !== undefined || written?.to === to);
  }

  private take(
    from: string,
    state: State,
    direction: string,
    answers: Answers,
    written: TableExit | undefined,
    isFirst: boolean,
  ): Way | undefined {
    const { game } = this;
    const outcome = game.inquiry.outcome(state, answers);
    const made = game.room.stores.filter((store) => outcome.happens(store));
    const step = made.find((store) => (game.nameOf(outcome.supposition.value(store.value)) ?? from) !== from);
    const way = { from, direction, answers, written, step };
    if (!step) return outcome.ends() && !outcome.crash() ? { ...way, to: written?.to } : undefined;
    const to = game.nameOf(outcome.supposition.value(step.value)) ?? from;
    if (meansQuitting(to) && !written) return undefined;
    for (const store of made) this.witnessed.add(store);
    this.uses.set(step, (this.uses.get(step) ?? new Set<string>()).add(from));
    if (outcome.ends()) return { ...way, to };
    const last = game.roomIn(outcome.next());
    // Being put straight back is how some games lock a door. Being put back at the start is how some are lost.
    if (last === from && (from !== game.start || made.every(({ value }) => value.kind !== 'constant'))) {
      const [consent] = outcome.steps('ask').flatMap(({ input }) => {
        const word = answers.has(input) ? undefined : [...(game.commands.words.get(input) ?? [])].find(agrees);
        return word ? [new Map([...answers, [input, word] as const])] : [];
      });
      return consent && this.take(from, state, direction, consent, written, isFirst);
    }
    if (isFirst && last === to) game.noteArrival(to, outcome.next());
    return { ...way, to };
  }

  private exploreAll(): void {
    const { start, table, inquiry } = this.game;
    this.explore([start]);
    this.explore([...(table?.rooms.keys() ?? []), ...inquiry.turn.stations.keys(), ...this.roomsTested()]);
  }

  /** With no table, a room is a text that the current room is compared with. */
  private roomsTested(): string[] {
    const { table, inquiry, room } = this.game;
    if (table || typeof room.read(AT_START) !== 'string') return [];
    return [...this.tests().keys()].filter((name) => !meansQuitting(name) && inquiry.turn.stations.size === 0);
  }

  /** Where the current room is first compared with each text. */
  tests(): Map<string, Span> {
    const { inquiry, room } = this.game;
    const marked = inquiry.outcome(room.with(AT_START, '\0')).supposition;
    const found = new Map<string, Span>();
    for (const term of inquiry.terms) {
      if (term.kind !== 'operation' || (term.operator !== '==' && term.operator !== '!=')) continue;
      const values = term.parts.map((part) => marked.value(part));
      const name = values.includes('\0') ? values.find((value) => value !== '\0') : undefined;
      if (typeof name === 'string' && name && (found.get(name)?.from ?? Infinity) > term.at.from)
        found.set(name, term.at);
    }
    return found;
  }
}
