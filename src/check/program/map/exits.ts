/** The rooms and exits of a program: those of its table if it goes by one, and otherwise those that were walked. */
import type { Example } from '../../../read/python/edits.js';
import type { TableExit } from '../../../read/python/table.js';
import { directionIn, keyLike, meansQuitting, misspeltDirection } from '../../../read/python/words.js';
import { type DraftFault, fault } from '../../../world/draft.js';
import { groupBy } from '../../../world/lists.js';
import { capitalised } from '../../../world/text.js';
import { ODDNESS } from '../lines.js';
import { type Doubts, needsOf } from './locks.js';
import { type Deed, type Survey, typedFor } from './survey.js';
import { deedIn } from './trace.js';

/** An exit. It has no `deeds` if no play took it. */
export interface Way extends Example {
  readonly deeds: readonly Deed[];
  readonly needs?: readonly string[] | undefined;
  readonly entry?: TableExit;
}

/** The exits of a program, and the keys that spoil some. */
export class Exits {
  readonly ways: Way[] = [];
  readonly faults: DraftFault[] = [];
  /** The rooms in which a play has gone on, and the others that one has come to. */
  readonly reached = new Set<string>();
  private readonly moving: Deed[];

  constructor(
    private readonly survey: Survey,
    private readonly doubts: Doubts,
  ) {
    this.moving = survey.deeds.filter(({ from, to }) => from !== to);
    for (const { from, to } of survey.deeds) this.reached.add(from).add(to);
    for (const { room } of survey.visits.values()) if (room !== undefined) this.reached.add(room);
    if (survey.table && survey.followsTable) this.fromTable();
    else this.fromDeeds(this.moving);
  }

  private fromTable(): void {
    const { table, written } = this.survey;
    const rooms = [...(table?.rooms.values() ?? [])];
    const taken = new Map(
      groupBy(this.moving, ({ from, to }) => `${from}\n${to}`).map((same) => [`${same[0].from}\n${same[0].to}`, same]),
    );
    const all = rooms.flatMap(({ name: from, exits }) => {
      written.room(
        from,
        exits.map(({ key }) => key),
      );
      return exits.map((entry) => {
        const { key, direction, under } = entry;
        const to = (!table?.rooms.has(entry.to) && table?.names.get(entry.to)) || entry.to;
        return {
          from,
          key,
          direction,
          to,
          under,
          entry,
          deeds: taken.get(`${from}\n${to}`) ?? [],
          ...written.exit(from, entry),
        };
      });
    });
    const goodKey = all.find(({ key, deeds }) => deeds.length > 0 && directionIn(key) && !misspeltDirection(key))?.key;
    const tried = new Set(
      [...this.survey.visits.values()].flatMap(({ room, stop }) => (stop.moves && !stop.isPartial ? (room ?? []) : [])),
    );
    const left = new Set(this.moving.map(({ from }) => from));
    const model = goodKey ?? this.keyThatWouldWork(all.find(({ from }) => tried.has(from)));
    for (const way of all) {
      const { from, key, direction, deeds, to } = way;
      const isDead = deeds.length === 0 && (tried.has(from) || !goodKey);
      if (misspeltDirection(key)) this.badKey(way, model, 'this is not the direction that a player will type');
      else if (isDead && model && directionIn(key) && keyLike(direction, model) !== key)
        this.badKey(way, model, 'no command is ever turned into this');
      else if (
        deeds.length > 0 ||
        directionIn(key) ||
        (!goodKey && !tried.has(from)) ||
        all.every((each) => !directionIn(each.key))
      ) {
        this.ways.push({ ...way, needs: this.lockOn(way) });
        if (deeds.length === 0 && left.has(from) && table?.rooms.has(to) && this.survey.isWhole && way.at)
          this.doubts.add(way.at);
      }
    }
    const isWritten = ({ from, to, direction }: Deed): boolean =>
      table?.rooms.get(from)?.exits.some((exit) => exit.to === to || exit.direction === direction) === true;
    const others = this.moving.filter(
      (deed) =>
        !isWritten(deed) && table?.rooms.has(deed.to) && !meansQuitting(deed.to) && (!deed.ending || deed.direction),
    );
    const known = this.ways.length;
    this.fromDeeds(others.filter(({ direction }) => direction));
    for (const { at } of this.ways.slice(known)) if (at) this.doubts.add(at);
    const leap = others.find(
      ({ direction, from, move }) => !direction && table?.rooms.has(from) && move.line?.oddness === ODDNESS.plain,
    );
    if (leap) this.doubts.add(this.codeOf(leap).doneAt);
  }

  private fromDeeds(deeds: readonly Deed[]): void {
    const labelOf = ({ direction, move }: Deed): string =>
      direction ?? typedFor(move)?.replace(/^go (?:to )?/, '') ?? (move.line ? 'anything else' : 'by luck');
    for (const same of groupBy(deeds, (deed) => `${deed.from}\n${labelOf(deed)}`)) {
      // Where one command leads to several rooms, the exit is the one that takes the most to pass.
      const ends = groupBy(same, ({ to }) => to);
      const least = (group: readonly Deed[]): number =>
        group.reduce((fewest, { held }) => Math.min(fewest, held.length), Infinity);
      const [own = same] = ends.toSorted((a, b) => least(b) - least(a));
      const way = { from: own[0].from, direction: labelOf(own[0]), to: own[0].to, deeds: own, ...this.codeOf(own[0]) };
      if (ends.length > 1) this.doubts.add(way.at);
      this.ways.push({ ...way, needs: this.lockOn(way) });
    }
  }

  /** The line that makes a move, and the test that leads to it. */
  private codeOf({ move, to }: Deed): Required<Pick<Example, 'at' | 'doneAt'>> {
    const { tracer, written } = this.survey;
    const trace = tracer.trace(move);
    const { line = move.from.state?.site.line ?? 1, test = line } =
      deedIn(trace, ({ did, room }) => did === 'move' && room === to) ?? {};
    const direction = directionIn(move.line?.text);
    const isOwn = (each: number): boolean =>
      written
        .quote(written.on(each))
        .split(/['" ]/)
        .some((word) => direction && directionIn(word) === direction);
    const own = trace.steps.findLast(
      (step) => step.did === 'test' && step.line <= test && step.line > test - 6 && isOwn(step.line),
    );
    const done = written.nodes.findLast((node) => node.line === line && /^(assign|return|expression)$/.test(node.kind));
    return { at: written.on(own?.line ?? test), doneAt: done ?? written.spanOf(line) };
  }

  /** An exit that kills a player who lacks something is as good as locked. */
  private lockOn({ from, deeds, at }: Way): readonly string[] | undefined {
    const alive = deeds.filter(({ move, ending }) => move.to && !ending);
    const passed = alive.length > 0 ? alive : deeds;
    const needs =
      passed.length > 0
        ? needsOf(
            this.survey,
            from,
            passed,
            deeds.filter(({ ending }) => this.survey.wins.has(ending)),
          )
        : [];
    if (!needs && at) this.doubts.add(at);
    return needs?.length ? needs : undefined;
  }

  /** Where no exit works, whether one would in other capitals. */
  private keyThatWouldWork(way: Way | undefined): string | undefined {
    const { tracer, visits } = this.survey;
    const from = [...visits.values()].findLast(({ room }) => room === way?.from)?.stop;
    const { cell, key = '', to } = way?.entry ?? {};
    if (!from || cell?.key !== key) return undefined;
    const works = (other: string): boolean =>
      [key, `go ${key}`, `Go ${key}`].some((line) => {
        const prepare = (): void => void cell.owner.write().fill(other, cell.at - 1, cell.at);
        return tracer
          .trace({ from, line: undefined, rolls: [] }, { line, prepare })
          .steps.some(({ room }) => room === to);
      });
    return [key.toLowerCase(), capitalised(key.toLowerCase()), key.toUpperCase()].find(
      (other) => other !== key && works(other),
    );
  }

  private badKey(way: Way & { key: string }, model: string | undefined, label: string): void {
    const { written, table } = this.survey;
    const { from, direction, to = '', at = written.spanOf(1) } = way;
    const [key, meant] = [way.key, keyLike(direction, model)].map((each) => written.literal(each, at));
    this.faults.push(
      fault(
        'bad-direction-key',
        { at: written.position(at) },
        {
          message: `going ${direction} from ${from} does not work, because its key is written ${key}`,
          label,
          fix: `change ${key} to ${meant}`,
          why: 'A dict finds a key only when every character is the same, capitals included.',
          room: from,
          exit: { room: from, direction },
        },
      ),
    );
    // The exit is kept when its room is missing too, so that both slips are reported at once.
    if (!table?.rooms.has(to)) this.ways.push(way);
  }
}
