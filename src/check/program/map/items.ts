/** The items of a program: what comes into the bag in each room, and what is written in the same way beside the rest. */
import { PyTuple } from '../../../python/machine/values.js';
import type { Span } from '../../../read/python/source.js';
import type { Beside } from '../../../read/python/table.js';
import { isPlaceholder, suggestsItems } from '../../../read/python/words.js';
import { type DraftFault, type DraftItem, type FaultAccount, fault } from '../../../world/draft.js';
import type { FindingCode } from '../../../world/finding.js';
import { groupBy } from '../../../world/lists.js';
import { capitalised } from '../../../world/text.js';
import { ODDNESS } from '../lines.js';
import { type Doubts, needsOf } from './locks.js';
import type { Deed, Survey } from './survey.js';
import { deedIn, type Step } from './trace.js';

/** An item, and the moves that collected it. */
export interface Item extends DraftItem {
  readonly room: string;
  /** What the bag holds for it. */
  readonly held?: string;
  readonly deeds: readonly Deed[];
}

type Gain = { readonly deed: Deed; readonly held: string; readonly room: string; readonly beside: Beside | undefined };

const isSame = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();
const isPlain = ({ move }: Deed): boolean => (move.line?.oddness ?? 0) <= ODDNESS.recased;

/** The items of a program, and the faults in how they are collected. */
export class Items {
  readonly all: Item[] = [];
  readonly faults: DraftFault[] = [];
  /** The keys, or the dicts, under which items are written. */
  readonly fields: ReadonlySet<string>;

  constructor(
    private readonly survey: Survey,
    private readonly doubts: Doubts,
  ) {
    const { deeds, table, bag, written } = survey;
    const gains = deeds.flatMap((deed) => deed.gains.map((held) => this.gainOf(deed, held)));
    const fields = new Set(gains.flatMap(({ beside, held }) => (beside && !isPlaceholder(held) ? beside.field : [])));
    const besides = [...(table?.rooms.values() ?? [])].flatMap(({ beside }) => beside.map(({ field }) => field));
    const likely = new Set(besides.filter((field) => suggestsItems(field) && !/desc| keys|\.(?!name)/i.test(field)));
    this.fields =
      fields.size > 0
        ? fields.size > 1 && likely.size > 0
          ? new Set([...fields].filter((each) => likely.has(each) || !besides.includes(each)))
          : fields
        : likely;
    if (this.fields.size === 0) this.fields = fields;
    const real = gains.filter((gain) => this.isReal(gain, fields.size > 0));
    for (const same of groupBy(real, ({ room, beside, held }) => `${room}\n${(beside?.name ?? held).toLowerCase()}`)) {
      const [{ room, beside, held, deed }] = same;
      const name = beside?.name ?? held;
      if (!beside && this.all.some((item) => item.held === held) && bag?.kind !== 'count') continue;
      const own = same.map((gain) => gain.deed);
      const at = written.item(room, name) ?? written.on(this.linesOf(deed).line);
      const needs = bag?.kind === 'count' || deed.from !== deed.to ? [] : needsOf(survey, room, own, [], held);
      const again = bag?.kind !== 'flags' && this.repeatOf(own, held);
      const isTwin = real.some(
        (other) => other.beside && other.beside !== beside && other.room !== room && isSame(other.held, held),
      );
      if (again && !isTwin) this.countedTwice(again, name);
      if (!needs) doubts.add(at);
      this.all.push({
        name,
        room,
        held,
        deeds: own,
        at: written.position(at),
        ...(needs?.length && { needs }),
        ...(again && !isTwin && { repeatable: true }),
      });
    }
  }

  /** Adds the items that are written down and that no play collected. `isLast` tells the rooms in which the game ends. */
  addUncollected(isLast: (room: string) => boolean): void {
    const { table, written, visits, isWhole, deeds } = this.survey;
    const tried = new Set([...visits.values()].map(({ room }) => room));
    const hasAny = this.all.length > 0;
    for (const { name: room, beside } of table?.rooms.values() ?? []) {
      for (const each of beside.filter(({ field, name }) => this.fields.has(field) && !isPlaceholder(name))) {
        const { name } = each;
        if (this.all.some((item) => item.room === room && isSame(item.name, name))) continue;
        const at = written.item(room, name) ?? written.room(room)?.at ?? written.spanOf(1);
        const isMissed =
          tried.has(room) &&
          (hasAny || !this.survey.crashes) &&
          !isLast(room) &&
          (isWhole || hasAny) &&
          !deeds.some((deed) => deed.gains.some((held) => isSame(held, name)));
        const unobtainable = isMissed && this.cannotBeTyped(room, each, at);
        const isOther =
          isMissed && !unobtainable && !suggestsItems(each.field) && this.all.some((item) => item.room === room);
        if (isOther) continue;
        if (isMissed && !unobtainable && hasAny) this.doubts.add(at);
        if (isMissed && !unobtainable && !hasAny && this.faults.length === 0) this.nothingCollects(name, at);
        this.all.push({ name, room, deeds: [], at: written.position(at), ...(unobtainable && { unobtainable }) });
      }
    }
  }

  /** A pickup that works again once the item is held. The search may not keep such a turn, so it is tried. */
  private repeatOf([deed]: readonly Deed[], held: string): Deed | undefined {
    const { tracer, deeds, bag } = this.survey;
    if (!deed) return undefined;
    const { line, rolls, to, from } = deed.move;
    const isAlike = (other: Deed): boolean =>
      other.from === deed.from &&
      other.to === deed.to &&
      other.move.line?.text === line?.text &&
      other.held.includes(held);
    const isInPlace = deed.from === deed.to && to?.state?.site === from.state?.site;
    const again = isInPlace ? to : bag?.kind === 'things' ? deeds.find(isAlike)?.move.from : undefined;
    const steps = again ? tracer.trace({ from: again, line, rolls }).steps : [];
    const isTwice = (step: Step): boolean =>
      step.did === 'take' && step.held.filter((each) => isSame(each, held)).length > 1;
    return steps.some(isTwice) ? deed : undefined;
  }

  /** The line that collects, and the test before it. */
  linesOf({ move }: Deed): { line: number; test?: number | undefined } {
    return (
      deedIn(this.survey.tracer.trace(move), ({ did }) => did === 'take') ?? { line: move.from.state?.site.line ?? 1 }
    );
  }

  /** A count or a flag has no name, and goes by the one item that is written in its room. */
  private gainOf(deed: Deed, held: string): Gain {
    const { table, bag } = this.survey;
    const isIt = ({ name, field }: Beside, _: number, all: readonly Beside[]): boolean =>
      bag?.kind === 'things'
        ? isSame(name, held)
        : (suggestsItems(field) || (all.length === 1 && name.length < 25)) && !isPlaceholder(name);
    const besideIn = (room: string): Beside | undefined => {
      const all = table?.rooms.get(room)?.beside.filter(isIt);
      return all?.find(({ field }) => suggestsItems(field)) ?? all?.[0];
    };
    const room = !besideIn(deed.to) && besideIn(deed.from) ? deed.from : deed.to;
    return { deed, held, room, beside: besideIn(room) };
  }

  /** Whether what came into the bag is an item. If not, it may show a fault. */
  private isReal({ deed, held, room, beside }: Gain, areWritten: boolean): boolean {
    const { proof, written, table, bag } = this.survey;
    if (proof.graph.vocabulary.madeUp.test(held)) {
      this.report('item-not-checked', deed, (line) => ({
        message: 'whatever the player names goes into the inventory, whether or not it is in the room',
        fix: `before line ${line}, test that the name is that of the room's item`,
        why: 'Without that test, the game can be won from the first room with made-up items.',
      }));
      return false;
    }
    if (isPlaceholder(held)) {
      const at = beside && held ? written.item(room, beside.name) : undefined;
      const literal = written.literal(beside?.name ?? held, at);
      const account = (line: number): FaultAccount => ({
        message: `${held ? literal : 'the empty text'} only marks that a room has no item, but it can be collected, and counts`,
        fix: `before line ${line}, test that the room's item is not ${literal}`,
        why: 'To Python a placeholder is a value like any other, so the inventory grows by one.',
        ...(beside && { room }),
      });
      if (!this.faults.some(({ code }) => code === 'item-not-checked'))
        this.report('placeholder-item', deed, account, at);
      return false;
    }
    if (beside ? this.fields.has(beside.field) : !areWritten && isPlain(deed) && held.length > 1) return true;
    const whole = table?.rooms
      .get(room)
      ?.beside.find(({ name, field }) => this.fields.has(field) && name.toLowerCase().includes(held.toLowerCase()));
    if (whole && bag?.kind === 'things' && deed.held.some((each) => isSame(each, whole.name))) {
      this.report('item-counted-twice', deed, () => ({
        message: `${whole.name} counts a second time if the player asks for part of its name`,
        fix: 'compare the name with ==, not with in',
        why: 'Between two texts, in asks whether one is any part of the other.',
        item: whole.name,
      }));
    }
    const isElsewhere = [...(table?.rooms.values() ?? [])].some(
      (other) => isSame(other.name, held) || other.beside.some(({ name }) => isSame(name, held)),
    );
    const isMade = !whole && !isElsewhere && isPlain(deed) && bag?.kind === 'things';
    if (!isMade && !this.stray) this.doubts.add(written.on(this.linesOf(deed).line));
    this.stray ||= !isMade;
    return isMade;
  }

  private stray = false;

  private countedTwice(deed: Deed, name: string): void {
    const { written } = this.survey;
    this.report('item-counted-twice', deed, (line) => {
      const [, bag, added] = /^(.+)\.\w+\((.+)\)$/.exec(written.quote(written.on(line))) ?? [];
      return {
        message: `${name} can be collected again and again, and counts each time`,
        fix: `take the item out of its room after line ${line}${bag ? `, or test "${added} not in ${bag}" first` : ''}`,
        why: 'A list keeps every copy that is added, so its length can be reached with one item.',
        item: name,
      };
    });
  }

  /** Each kind is reported once, at the line that collects. */
  private report(code: FindingCode, deed: Deed, account: (line: number) => FaultAccount, at?: Span): void {
    if (this.faults.some((each) => each.code === code)) return;
    const { written } = this.survey;
    const { line } = this.linesOf(deed);
    this.faults.push(fault(code, { at: written.position(at ?? written.on(line)) }, account(line)));
  }

  private nothingCollects(name: string, at: Span): void {
    const { written } = this.survey;
    const pickup = written
      .all('call', 'augmented')
      .find((node) =>
        /^[^(]*(?:inv|bag|item|pack)[^(]*(?:\.(?:append|add|insert|extend)\(|\+=)/i.test(written.quote(node)),
      );
    const test = pickup && written.branchAround(pickup)?.test;
    if (!pickup) {
      this.faults.push(
        fault(
          'no-get-command',
          { at: written.position(at) },
          {
            message: `how does the player collect ${name}? I found no line that adds to an inventory`,
            fix: "add a branch for a get command, which appends the room's item to a list and removes it from the room",
            why: 'An item in the map is only data until some command does something with it.',
          },
        ),
      );
    } else if (
      test &&
      !this.survey.deeds.some(
        ({ move }) =>
          move.line?.text.toLowerCase().includes(name.toLowerCase()) &&
          move.to?.via === move &&
          move.from.via?.from.state,
      )
    ) {
      this.faults.push(
        fault(
          'item-cannot-be-typed',
          { at: written.position(test) },
          {
            message: `can any item be collected? I found no command that gets ${name} past this test`,
            fix: 'print both sides of the test just before it, and see where they differ',
            why: 'Two texts are equal only if every character is, capitals and spaces included.',
            isSure: false,
          },
        ),
      );
    }
  }

  /** The name is to blame only if the same item, under a plainer name, is collected. */
  private cannotBeTyped(room: string, { name, cell }: Beside, at: Span): boolean {
    const { written, tracer, visits, isWhole } = this.survey;
    const [model] = this.all.flatMap((item) => item.deeds.slice(0, 1).map(({ move }) => ({ move, name: item.name })));
    const from = [...visits.values()].find(
      (visit) => visit.room === room && (!model || visit.stop.state?.site === model.move.from.state?.site),
    )?.stop;
    if (!from?.moves || cell.value !== name || cell.owner instanceof PyTuple || (!isWhole && !model)) return false;
    const verb = model?.move.line?.text.slice(0, -model.name.length);
    const works = (other: string): boolean =>
      (verb === undefined ? ['get ', 'Get ', 'take '] : [verb]).some((each) => {
        const prepare = (): void => void cell.owner.write().fill(other, cell.at, cell.at + 1);
        return tracer
          .trace({ from, line: undefined, rolls: [] }, { line: each + other, prepare })
          .steps.some(({ did }) => did === 'take');
      });
    const [lower, together] = [name.trim().toLowerCase(), name.toLowerCase().replace(/[^\p{L}\d]/gu, '')];
    const better = [
      name,
      lower.replace(/\p{L}+/gu, capitalised),
      capitalised(lower),
      lower,
      capitalised(together),
      together,
    ].find(works);
    if (better === undefined || better === name) return false;
    const losesWords = better.toLowerCase() !== lower;
    const rename = `change ${written.literal(name, at)} to ${written.literal(better, at)}`;
    this.faults.push(
      fault(
        'item-cannot-be-typed',
        { at: written.position(at) },
        {
          message: `nothing that the player types can collect ${name} in ${room}`,
          label: losesWords
            ? 'only one word of the command is compared with this'
            : 'the command never has these capitals',
          fix: losesWords
            ? `join all the words after the first, as in ' '.join(words[1:]), or ${rename}`
            : `${rename}, or put .lower() on both sides where the two are compared`,
          why: losesWords
            ? 'split() cuts the command at every space, so one piece never equals a name of several words.'
            : 'The code changes the capitals of what is typed, and texts are equal only if their capitals are too.',
          room,
          item: name,
        },
      ),
    );
    return true;
  }
}
