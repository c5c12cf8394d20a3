/** Settles which room is the villain's and how the game is won, from the endings that were found. */
import type { DraftWin, Reading } from '../../../world/draft.js';
import { AT_START } from '../logic/supposition.js';
import type { Source } from '../source.js';
import type { Span } from '../syntax/tree.js';
import { agrees, suggestsVillain, toneOf } from '../words.js';
import { Endings, type Victory } from './endings.js';
import type { Answers } from './inquiry.js';
import type { Layout } from './layout.js';
import { wordsOf } from './scenes.js';

/** How a game ends. */
export interface Rules {
  readonly villain?: Reading<string> | undefined;
  readonly needed?: Reading<number> | undefined;
  readonly win?: Reading<DraftWin> | undefined;
  readonly losingResets: boolean;
  /** Other rooms that end the game, whatever the player has. */
  readonly traps: ReadonlySet<string>;
  readonly victory: Victory | undefined;
}

/** The rules of a game. Locks that kill are added to the layout's ways, and what is in doubt to its doubts. */
export function readRules(layout: Layout, source: Source): Rules {
  const { game, holdings, scenes } = layout;
  const plainRoom = layout.survey.ways
    .get(game.start)
    ?.find(({ to, answers, needs }) => to && answers && !needs && !layout.isDeadly(to))?.to;
  const search = (): Endings => new Endings(game, scenes, holdings, plainRoom ?? game.start);
  const endings = search();
  let victory = findVictory(layout, endings);
  if (!victory) {
    const { replies } = scenes;
    scenes.replies = new Map([...agreeableReplies(layout), ...replies]);
    victory =
      (scenes.replies.size > replies.size ? findVictory(layout, search()) : undefined) ?? endings.onLastPickup(false);
    scenes.replies = replies;
  }
  const deadly = layout.rooms().filter((room) => room !== victory?.room && layout.isDeadly(room));
  // Where the last pickup wins, nobody walks about with every item.
  const equipped = victory && victory.room === undefined ? [holdings.count(victory.count - 1)] : layout.wellEquipped();
  const traps = new Set(deadly.filter((room) => equipped.every((base) => layout.isFinal(room, base))));
  // A dead end that kills all but the fully equipped is the villain's room, though the win lies elsewhere.
  const isWonElsewhere = victory?.room !== undefined && victory.count > 0 && !layout.isDeadly(victory.room);
  const lair =
    isWonElsewhere && traps.size === 0
      ? deadly.find((room) => isDeadEnd(layout, room) && layout.written(room).length === 0)
      : undefined;
  if (lair !== undefined) traps.add(lair);
  const guarded = new Map(deadly.filter((room) => !traps.has(room)).map((room) => [room, lockUp(layout, room)]));
  victory = throughGuard(layout, victory, guarded, traps);
  const villain = chooseVillain(layout, victory, [...traps]);
  traps.delete(villain ?? '');
  for (const { needs, to, step } of layout.survey.all()) {
    if (needs?.length === 0 && to !== victory?.room && step) layout.doubts.push(step.at);
  }
  const at = (span: Span | undefined) => source.position(span ?? game.inquiry.turn.at);
  const roomAt = (room: string): Span | undefined =>
    endings.testOfRoom(room) ?? game.table?.rooms.get(room)?.at ?? game.inquiry.turn.stations.get(room);
  return {
    villain:
      villain === undefined
        ? undefined
        : { value: villain, at: at(roomAt(villain)), sure: victory !== undefined || layout.doubts.length === 0 },
    // One item asked for by name is no count. With none asked for, a count of 0 says so.
    needed:
      victory && holdings.items.length + victory.count > 0 && (victory.count !== 1 || !victory.names)
        ? { value: victory.count, at: at(numberIn(source, victory.countAt) ?? victory.step?.at), sure: victory.sure }
        : undefined,
    win: victory && { value: winOf(victory, villain), at: at(victory.step?.at), sure: victory.sure },
    losingResets: villain !== undefined && scenes.arrival(villain, AT_START).resets,
    traps,
    victory,
  };
}

function findVictory(layout: Layout, endings: Endings): Victory | undefined {
  const onPickup = endings.onLastPickup(true);
  if (onPickup) return onPickup;
  const found = layout.rooms().flatMap((room) => endings.inRoom(room) ?? []);
  const rank = ({ scene, count, sure }: Victory): number =>
    4 * Number(scene.ends) + 2 * Number(count > 0) + Number(sure);
  const [best, next] = found.sort((a, b) => rank(b) - rank(a));
  return best && next?.scene.ends ? { ...best, sure: false } : best;
}

/** "Yes" at each prompt that is not for a command, for a win that first asks "Do you fight?". */
function agreeableReplies({ game, survey, holdings }: Layout): Answers {
  const forCommands = new Set(
    [...survey.all(), ...holdings.items].flatMap(({ answers }) => [...(answers?.keys() ?? [])]),
  );
  return new Map(
    [...game.commands.words].flatMap(([input, words]) => {
      const word = forCommands.has(input) ? undefined : [...words].find(agrees);
      return word ? [[input, word] as const] : [];
    }),
  );
}

/** A room that kills those without some item is, as far as winning goes, a room locked with it. */
function lockUp(layout: Layout, room: string): string[] | undefined {
  const { holdings, survey } = layout;
  const base = layout.wellEquipped().find((state) => !layout.isFinal(room, state)) ?? holdings.all;
  const names = holdings
    .namesNeeded(base, (state) => !layout.isFinal(room, state))
    ?.map((value) => holdings.nameOf(value));
  for (const way of survey.all().filter(({ to }) => to === room)) {
    way.needs = [...new Set([...(way.needs ?? []), ...(names ?? [])])];
    if (!names?.length) layout.doubts.push(way.step?.at ?? layout.game.inquiry.turn.at);
  }
  return names;
}

/** A way out that lies just behind a fight: the fight is the villain, and winning it wins the game. */
function throughGuard(
  layout: Layout,
  victory: Victory | undefined,
  guarded: ReadonlyMap<string, string[] | undefined>,
  traps: Set<string>,
): Victory | undefined {
  if (!victory?.room || victory.count > 0 || traps.size > 0) return victory;
  const [entrance, ...others] = layout.survey.all().filter(({ to }) => to === victory.room);
  const names = entrance && others.length === 0 ? guarded.get(entrance.from) : undefined;
  if (!entrance || !names?.length || !isDeadEnd(layout, entrance.from, victory.room)) return victory;
  traps.add(victory.room);
  return { ...victory, room: entrance.from, names, count: names.length, countAt: undefined };
}

function chooseVillain(layout: Layout, victory: Victory | undefined, traps: readonly string[]): string | undefined {
  const room = victory?.count ? victory.room : undefined;
  if (room !== undefined && layout.isDeadly(room)) return room;
  const records = layout.game.table?.rooms;
  const isNamedSo = (name: string): boolean =>
    suggestsVillain(name) || (layout.collector?.candidates.get(name) ?? []).some(({ field }) => suggestsVillain(field));
  const isGrim = (name: string): boolean => toneOf(wordsOf(layout.scenes.arrival(name, AT_START))) < 0;
  const trap = traps.find(isNamedSo) ?? traps.find(isGrim) ?? traps.find((name) => records?.has(name)) ?? traps[0];
  // A villain who only turns the player away is the same, for the proof, as long as nothing lies behind.
  return trap ?? (room !== undefined && room !== layout.game.start && isDeadEnd(layout, room) ? room : undefined);
}

/** Whether every other room that can be reached can be reached without going through `room`. */
function isDeadEnd({ survey, game }: Layout, room: string, except?: string): boolean {
  const reached = new Set([game.start]);
  for (const name of reached) {
    if (name !== room) for (const { to } of survey.ways.get(name) ?? []) if (to !== undefined) reached.add(to);
  }
  return (survey.ways.get(room) ?? []).every(({ to }) => to === undefined || to === except || reached.has(to));
}

function winOf({ room, names, exactly }: Victory, villain: string | undefined): DraftWin {
  const details = { ...(names && { items: names }), ...(exactly && { exactly }) };
  if (room === undefined) return { kind: 'last-pickup', ...details };
  return room === villain ? { kind: 'villain-room', ...details } : { kind: 'room', room, ...details };
}

/** The number at the end of a test, or else the whole test. */
function numberIn(source: Source, test: Span | undefined): Span | undefined {
  const digits = test && /\b\d+$/.exec(source.quote(test))?.[0];
  return test && digits ? { from: test.to - digits.length, to: test.to } : test;
}
