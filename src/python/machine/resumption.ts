/**
 * Goes on from one paused state, with one line after another, for a search.
 *
 * Most lines change nothing: the game says "You can't go that way", shows the room again, and asks.
 * So the first such turn is watched from where its loop comes round. If it ends in the state that it
 * began in, any later turn that comes round there with nothing changed is ended on the spot.
 */
import { Concealed, heap } from './heap.js';
import { FRAME, type Frame } from './interpreter.js';
import type { Paused } from './machine.js';
import { outside } from './outside.js';
import { isLeftOut } from './state-key.js';
import type { HeapObject, PyValue } from './values.js';

type Content = HeapObject['data'];

/** The rest of a turn that changed nothing. */
interface Tail {
  readonly frame: Frame;
  readonly next: number;
  /** The variables that the turn had set, though the state leaves them out, such as the command. */
  readonly variables: readonly Watched[];
  /** How much had been printed, and heard by the watcher, when it began. */
  readonly printed: number;
  readonly heard: number | undefined;
  output?: string;
}

/** A variable's value, which notes if it is used. */
class Watched extends Concealed {
  isUsed = false;

  constructor(
    readonly owner: HeapObject,
    readonly at: number,
    { sources }: Concealed,
  ) {
    super(owner.data[at] as PyValue, sources, 'unused');
  }

  override load(): PyValue {
    this.isUsed = true;
    return this.value;
  }
}

/** A loop may show one of a few messages that were put in a variable. */
const MOST_TAILS = 6;

const conceal = (data: Content, owner: HeapObject): void => heap.willWrite(owner, data);

export class Resumption {
  private readonly corrections = heap.corrections;
  /** The contents of each object that has values left out, with those concealed. */
  private readonly concealed = new Map<HeapObject, Content>();
  private readonly tails: Tail[] = [];
  private watched: Tail | undefined;
  private madeBefore = 0;

  /** The objects must be in the state `from`. */
  constructor(private readonly from: Paused) {
    for (const [owner, at, source] of from.values) {
      if (!isLeftOut(owner.data[at], source)) continue;
      const data = this.concealed.get(owner) ?? owner.data.slice();
      data[at] = new Concealed(data[at] as PyValue, [source], source.level);
      this.concealed.set(owner, data);
    }
  }

  isFor(from: Paused): boolean {
    return from === this.from && heap.corrections === this.corrections;
  }

  /** Conceals what the state leaves out, at the start of a turn. */
  begin(): void {
    const { orders, cut } = this.from;
    this.concealed.forEach(conceal);
    for (const [list, source] of orders) {
      if (source.level !== 'exact') heap.shuffle(list, source);
      if (source.length) heap.repeating.push(list);
    }
    if (cut?.source.level !== 'exact') heap.cut = cut;
    this.watched = undefined;
    this.madeBefore = heap.made;
  }

  /** Call as a `while` loop starts a pass. It is true if the turn is known to lead straight back, and has been ended. */
  endsAt(frame: Frame, next: number): boolean {
    if (frame.serial >= this.madeBefore) return false;
    this.madeBefore = 0;
    const changed = outside.rolls.length + heap.loops.length === 0 ? this.deadChanges(frame) : undefined;
    if (!changed) return false;
    for (const tail of this.tails) {
      if (tail.frame !== frame || tail.next !== next) continue;
      if (tail.variables.some(({ isUsed, owner, at, value }) => isUsed && owner.data[at] !== value)) continue;
      outside.output += tail.output;
      return true;
    }
    if (this.tails.length < MOST_TAILS) {
      const variables = changed.map(([owner, at, old]) => new Watched(owner, at, old));
      for (const each of variables) each.owner.data[each.at] = each;
      this.watched = { frame, next, variables, printed: outside.output.length, heard: heap.watcher?.heard };
    }
    return false;
  }

  /** Call when a turn has been played to its end, and has led straight back. */
  cameBack(): void {
    const tail = this.watched;
    if (!tail || outside.rolls.length > 0 || tail.heard !== heap.watcher?.heard) return;
    if (tail.variables.some(({ isUsed, value }) => isUsed && typeof value === 'object' && value !== null)) return;
    tail.output = outside.output.slice(tail.printed);
    this.tails.push(tail);
  }

  /** The variables that the turn has set, if it has changed nothing else and none of them is used after the pause. */
  private deadChanges(top: Frame): [HeapObject, number, Concealed][] | undefined {
    const finished: HeapObject[] = [top];
    for (let frame: Frame | null = this.from.frame; frame !== top; frame = frame.data[FRAME.caller] as Frame | null) {
      if (frame?.scope.code.kind !== 'function' || frame.scope.code.shared.size > 0) return undefined;
      finished.push(frame, frame.scope);
    }
    const changed: [HeapObject, number, Concealed][] = [];
    for (const entry of heap.journal) {
      const object = entry[0];
      if (finished.includes(object)) continue;
      const { data } = object;
      const before = this.concealed.get(object) ?? entry[1];
      if (data.length !== before.length) return undefined;
      for (let at = 0; at < data.length; at++) {
        const old = before[at];
        if (data[at] === old) continue;
        const isPlain = data[at] !== undefined && !(data[at] instanceof Concealed);
        if (!(old instanceof Concealed && old.level === 'unused' && isPlain)) return undefined;
        changed.push([object, at, old]);
      }
    }
    return changed;
  }
}
