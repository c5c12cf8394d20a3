/** Turns a layout into a draft's rooms, and reports the exits and items that are written down but cannot be used. */
import type { DraftExit, DraftFault, DraftItem, DraftRoom } from '../../../world/draft.js';
import { answersFor, itemSpellings } from '../game/commands.js';
import type { Way } from '../game/exits.js';
import { withEntry } from '../game/inquiry.js';
import type { Item } from '../game/items.js';
import type { Layout } from '../game/layout.js';
import type { Rules } from '../game/rules.js';
import { destinationOf } from '../game/scenes.js';
import type { Candidate, TableExit } from '../game/tables.js';
import { sentenceCase, titleCase } from '../logic/strings.js';
import { isBox, type Value } from '../logic/values.js';
import type { Source } from '../source.js';
import type { Span } from '../syntax/tree.js';
import { directionIn, keyLike, meansQuitting, misspeltDirection } from '../words.js';
import { fault } from './fault.js';

/** The rooms of a draft, and the faults found on the way. */
export class RoomReport {
  readonly rooms: DraftRoom[];
  readonly faults: DraftFault[] = [];
  private readonly layout: Layout;
  private readonly rules: Rules;
  private readonly source: Source;
  private readonly goodKey: string | undefined;

  constructor(layout: Layout, rules: Rules, source: Source) {
    this.layout = layout;
    this.rules = rules;
    this.source = source;
    const { game, survey } = layout;
    this.goodKey =
      game.keyThatWouldWork ??
      survey
        .all()
        .find(
          ({ answers, written }) => answers && written && directionIn(written.key) && !misspeltDirection(written.key),
        )?.written?.key;
    const tests = game.table ? new Map<string, Span>() : survey.tests();
    const entered = new Set(survey.all().map(({ to }) => to));

    const names = [...survey.ways.keys()].filter((name) => {
      const hasWays = survey.ways.get(name)?.some(({ answers }) => answers) === true;
      const isMarker = meansQuitting(name) && !entered.has(name);
      const isDefined = game.table ? game.table.rooms.has(name) || hasWays : hasWays || entered.has(name);
      return (isDefined || (name === game.start && !game.table)) && !isMarker && !rules.traps.has(name);
    });
    this.rooms = names
      .map((name): DraftRoom => {
        const ways = survey.ways.get(name) ?? [];
        const at =
          game.table?.rooms.get(name)?.at ??
          game.inquiry.turn.stations.get(name) ??
          tests.get(name) ??
          ways[0]?.step?.at ??
          game.room.at;
        return { name, at: source.position(at), exits: ways.flatMap((way) => this.exit(way)), items: this.items(name) };
      })
      .sort((a, b) => a.at.line - b.at.line || a.at.column - b.at.column);
  }

  private exit(way: Way): DraftExit[] {
    const { layout, rules, source } = this;
    const { written, direction, needs } = way;
    const to = destinationOf(way);
    const exit = {
      direction,
      at: source.position(written?.at ?? way.step?.testAt ?? way.step?.at ?? layout.game.inquiry.turn.at),
    };
    const isEnding = rules.traps.has(to) || (meansQuitting(to) && layout.isDeadly(to) && to !== rules.victory?.room);
    const kept = [
      isEnding
        ? exit
        : {
            ...exit,
            to: to,
            ...(written?.to === to && { toAt: source.position(written.toAt) }),
            ...(needs?.length && { needs }),
          },
    ];
    if (!written) return kept;
    if (layout.isDeadly(way.from) && !way.answers) return directionIn(written.key) ? kept : [];
    if (misspeltDirection(written.key) && layout.survey.followsTable()) return this.badKey(way, written, false);
    if (way.answers) return kept;
    if (!directionIn(written.key) || (!layout.survey.followsTable() && !way.isUncertain)) return [];
    const isUnlike = this.goodKey !== undefined && keyLike(direction, this.goodKey) !== written.key;
    if (isUnlike && !way.isUncertain) return this.badKey(way, written, true);
    if (layout.game.table?.rooms.has(to)) layout.doubts.push(written.at);
    return kept;
  }

  private badKey({ from, direction }: Way, written: TableExit, isUntypeable: boolean): DraftExit[] {
    const { source, layout } = this;
    const [key, meant] = [
      source.literal(written.key, written.at),
      source.literal(keyLike(direction, this.goodKey), written.at),
    ];
    const isAlsoLost = !layout.game.table?.rooms.has(written.to) && written.to !== this.rules.villain?.value;
    this.faults.push(
      fault(source, 'bad-direction-key', written.at, {
        message: `going ${direction} from ${from} does not work, because its key is written ${key}`,
        label: isUntypeable
          ? 'no command is ever turned into this'
          : 'this is not the direction that a player will type',
        fix: `change ${key} to ${meant}`,
        why: 'A dict finds a key only when every character is the same, capitals included.',
        room: from,
        exit: { room: from, direction },
      }),
    );
    // The exit is kept when its room is missing too, so that both slips are reported at once.
    return isAlsoLost
      ? [{ direction, to: written.to, at: source.position(written.at), toAt: source.position(written.toAt) }]
      : [];
  }

  private items(room: string): DraftItem[] {
    const { layout, rules, source } = this;
    if (room === rules.villain?.value) return [];
    layout.game.inquiry.budget.spend(layout.holdings.items.length >> 3);
    const collected = layout.holdings.items.filter((item) => item.room === room);
    return [
      ...collected.map((item) => ({
        name: item.name,
        at: source.position(item.at),
        ...(item.needs?.length && { needs: item.needs }),
        ...(this.repeats(item) && { repeatable: true }),
      })),
      ...(layout.isDeadly(room) ? [] : layout.uncollected(room)).map((candidate) => {
        const item = { name: candidate.name, at: source.position(candidate.at) };
        return this.cannotBeTyped(room, candidate) ? { ...item, unobtainable: true } : item;
      }),
    ];
  }

  /** Whether an item counts again when it is asked for again. Reported once, for the line that adds it. */
  private repeats(item: Item): boolean {
    const { game, collector } = this.layout;
    if (!collector) return false;
    const after = game.stateIn(item.from, game.inquiry.outcome(game.stateIn(item.from), item.answers).next());
    const again = (answers: Item['answers']): boolean =>
      !game.inquiry.outcome(after, answers).crash() &&
      collector.gains(after, answers).some((value) => value === item.value || answers !== item.answers);
    const shortened = collector.recipes
      .filter(({ slot }) => slot)
      .slice(0, 1)
      .map((recipe) => answersFor(recipe, itemSpellings(item.name.slice(0, -1))));
    const isPlain = again(item.answers);
    if (!isPlain && !(item.from === item.room && shortened.some(again))) return false;
    const { source } = this;
    const line = source.line(item.step.at);
    if (!this.faults.some((one) => one.code === 'item-counted-twice' && (one.line === line || !item.candidate))) {
      const [, bag, added] = /^(.+)\.\w+\((.+)\)$/.exec(source.quote(item.step.at)) ?? [];
      this.faults.push(
        fault(source, 'item-counted-twice', item.step.at, {
          message: isPlain
            ? `${item.name} can be collected again and again, and counts each time`
            : `${item.name} counts a second time if the player asks for part of its name`,
          fix: isPlain
            ? `take the item out of its room after line ${line}${bag ? `, or test "${added} not in ${bag}" first` : ''}`
            : 'compare the name with ==, not with in',
          why: isPlain
            ? 'A list keeps every copy that is added, so its length can be reached with one item.'
            : 'Between two texts, in asks whether one is any part of the other.',
          item: item.name,
        }),
      );
    }
    return true;
  }

  /** The name is to blame only if the same item, under a plainer name, could be collected. */
  private cannotBeTyped(room: string, { name, holder, entry, at }: Candidate): boolean {
    const { layout, source } = this;
    const { game, collector } = layout;
    const state = game.stateIn(room);
    const together = name.replace(/[^\p{L}\d]/gu, '');
    const renamings = [
      titleCase(name.trim()),
      sentenceCase(name.trim()),
      name.trim().toLowerCase(),
      sentenceCase(together),
      together.toLowerCase(),
      together,
    ];
    const works = (other: string): boolean =>
      typeof collector?.solve(withEntry(state, holder, entry.key, other), other, 'finding') === 'object';
    const asking = collector?.recipes.slice(0, 1).map((recipe) => answersFor(recipe, itemSpellings(name))) ?? [];
    const idle = game.inquiry.outcome(state);
    const isLasting = (box: Value): boolean => isBox(box) && game.inquiry.boxes.has(box);
    // An item may go somewhere other than the inventory, such as into a count of its own.
    const isTakenOtherwise = asking.some((answers) => {
      const outcome = game.inquiry.outcome(state, answers);
      return (
        game.places.some(
          (place) => typeof place.read(state) !== 'string' && place.read(outcome.next()) !== place.read(idle.next()),
        ) ||
        outcome.steps('write').some((step) => !idle.happens(step) && isLasting(outcome.supposition.value(step.target)))
      );
    });
    const better =
      entry.value === name && !isTakenOtherwise && collector?.solve(state, name, 'finding') === 'none'
        ? renamings.find(works)
        : undefined;
    if (better === undefined) {
      if (collector) layout.doubts.push(at);
      return false;
    }
    const losesWords = better.toLowerCase() !== name.trim().toLowerCase();
    const rename = `change ${source.literal(name, at)} to ${source.literal(better, at)}`;
    this.faults.push(
      fault(source, 'item-cannot-be-typed', at, {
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
      }),
    );
    return true;
  }
}
