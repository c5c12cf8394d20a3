/**
 * The draft of a Python game, from running it. `survey` tells the room and the bag in each state that was met, and
 * `exits`, `items` and `rules` what the moves do to them. It names things and draws them. No verdict rests on it.
 */
import { type OtherFile, WrittenAcrossFiles } from '../../../read/python/across-files.js';
import { editDescriber } from '../../../read/python/edits.js';
import { guessCount, guessVillain } from '../../../read/python/guess.js';
import { UNMAPPED } from '../../../read/python/index.js';
import type { Table } from '../../../read/python/table.js';
import { duplicateKeys, idleComparisons, standstill } from '../../../read/python/text-faults.js';
import { meansQuitting } from '../../../read/python/words.js';
import { Written } from '../../../read/python/written.js';
import { jsonFilesOf } from '../../../read/source.js';
import type { Draft, Reading } from '../../../world/draft.js';
import type { Finding } from '../../../world/finding.js';
import type { ProgramProof } from '../prove.js';
import { Checklist } from './checklist.js';
import { namedCrash } from './crashes.js';
import { Exits } from './exits.js';
import { Items } from './items.js';
import type { Doubts } from './locks.js';
import { isNoWin, noWin } from './no-win.js';
import { goesByDirections, onwardFrom, roomsOf, startOf, withoutAsides, withWords } from './rooms.js';
import { Rules } from './rules.js';
import { Survey } from './survey.js';

/** What running a program shows of its map. */
export interface ProgramMap {
  /** It has no rooms unless the game is one of rooms and exits, which can be checked, converted and played as such. */
  readonly draft: Draft;
  /** The scenes of any other game, and the answers that join them. It is only fit to be drawn. */
  readonly sketch?: Draft;
  /** The rooms that some play has been in, and the items that one has collected. */
  readonly met?: ReadonlySet<string>;
  /** A finding of the run, under the name that it has in a game with a map. */
  readonly named: (finding: Finding) => Finding;
}

/** Each is parsed again, so a map that is spread over more files than this is not read. */
const MOST_FILES = 20;

/** The map of a program that has been run. */
export function mapOf(proof: ProgramProof): ProgramMap {
  const written = new Written(proof.program.text, proof.text.files[0]?.nodes ?? []);
  const survey = new Survey(proof, written);
  const map = mapFrom(survey);
  const others =
    map.draft.rooms.length === 0 && survey.followsTable && survey.table ? filesOf(survey.table, proof) : [];
  if (others.length === 0 || others.length > MOST_FILES) return map;
  const whole = mapFrom(new Survey(proof, new WrittenAcrossFiles(written, others)));
  return whole.draft.rooms.length > 0 ? whole : map;
}

/** The modules and JSON files of a program that name a room of its table. */
function filesOf({ rooms }: Table, { program, text }: ProgramProof): OtherFile[] {
  const data = jsonFilesOf(
    text.files.map((each) => each.text),
    program.sibling,
  );
  const names = [...rooms.keys()];
  return [...text.files.slice(1), ...data].filter((each) => names.some((name) => each.text.includes(name)));
}

function mapFrom(survey: Survey): ProgramMap {
  const { proof, written } = survey;
  const table = survey.followsTable ? survey.table : undefined;
  const doubts: Doubts = new Set();
  for (const { what, at } of proof.graph.gaps)
    if (at?.file === proof.program.file && what.startsWith('I cannot run')) doubts.add(written.spanOf(at.line));
  const exits = new Exits(survey, doubts);

  const isCompass = goesByDirections(exits.ways);
  const start = startOf(survey, exits, !table && isCompass);
  const ways = table ? exits.ways : onwardFrom(start?.value, isCompass ? withoutAsides(exits.ways) : exits.ways);
  if (!table && ways.length < 2)
    return { draft: { ...UNMAPPED, faults: idleComparisons(written, false) }, named: (finding) => finding };

  const rules = new Rules(survey, exits, start?.value ?? '');
  const items = new Items(survey, doubts);
  const hasMoved = ways.some(({ deeds }) => deeds.length > 0);
  const villain = rules.villain ?? unmet(table && guessVillain(written, table, start?.value), survey);
  items.addUncollected((room) => room === villain?.value || rules.deadly.has(room));
  rules.findWin(items);
  const lair = rules.villain ?? villain;
  const checklist = new Checklist(survey, ways, items.all);
  const names = {
    map: table?.name ?? 'rooms',
    room: survey.place.path?.keys.length === 1 ? String(survey.place.path.keys[0]) : 'current_room',
    bag: survey.bag?.name ?? 'inventory',
  };
  const won = rules.win?.value.kind === 'room' ? rules.win.value.room : undefined;
  const isEnding = (room = ''): boolean =>
    room !== lair?.value &&
    room !== won &&
    survey.place.kind !== 'prompt' &&
    (rules.deadly.has(room) || (meansQuitting(room) && !ways.some(({ from }) => from === room)));
  const rooms = roomsOf(
    survey,
    ways,
    items.all.filter(({ room }) => room !== lair?.value),
    isEnding,
  );
  const asItem = items.all.find(({ room }) => room === lair?.value);
  const isNeverWon = proof.isComplete && hasMoved && proof.endings.every((ending) => isNoWin(ending, survey));
  const needed = rules.win || isNeverWon ? rules.needed : guessCount(written);
  const guessed: Draft['win'] = lair && needed?.at && { value: { kind: 'villain-room' }, at: needed.at, sure: false };
  const win: Draft['win'] = rules.win ?? (isNeverWon ? { value: { kind: 'never' }, sure: true } : guessed);
  const isStill =
    !ways.some(({ deeds }) => deeds.some(({ move }) => move.to)) &&
    proof.isComplete &&
    exits.faults.length === 0 &&
    !survey.crashes;
  const comparisons = idleComparisons(written, isStill);
  const unread = [...doubts].map((span) => written.position(span));
  const draft: Draft = {
    notation: 'python',
    rooms,
    mapIsComplete:
      doubts.size === 0 && (table ? hasMoved || exits.faults.length > 0 : survey.isWhole && !survey.crashes),
    ...(start && { start }),
    ...(lair && { villain: lair }),
    ...(asItem && { villainAsItem: { name: asItem.name, at: asItem.at } }),
    ...(needed && { needed }),
    ...(win && { win }),
    ...(rules.losingResets && { losingResets: true }),
    faults: [
      ...(table ? duplicateKeys(written, table) : []),
      ...comparisons,
      ...(isStill && comparisons.length === 0
        ? standstill(
            written,
            names.map,
            proof.graph.stops.some(({ canStay }) => canStay),
          )
        : []),
      ...exits.faults,
      ...items.faults,
      ...checklist.faults,
      ...(isNeverWon ? [noWin(written, rooms, lair?.value, names, checklist.loop)] : []),
    ].sort((a, b) => (a.line ?? 0) - (b.line ?? 0)),
    checklist: checklist.answers(names),
    linesNotUnderstood: [...new Set(unread.flatMap(({ line, file }) => (file ? [] : line)))].sort((a, b) => a - b),
    describeEdit: editDescriber(ways, table, written),
  };
  const isWrittenHere = rooms.filter(({ name }) => written.room(name)).length > rooms.length / 2;
  const isMap =
    isWrittenHere &&
    (table
      ? exits.faults.length > 0 || ways.some(({ at }) => at)
      : isCompass && survey.place.kind !== 'prompt' && survey.place.kind !== 'coordinates');
  return isMap
    ? {
        draft,
        met: new Set([...exits.reached, ...items.all.flatMap(({ name, deeds }) => (deeds.length > 0 ? name : []))]),
        named: (finding) => namedCrash(finding, survey, items.fields),
      }
    : {
        draft: { ...UNMAPPED, ...(table && { start, villain: lair, needed }), faults: idleComparisons(written, false) },
        sketch: survey.place.kind === 'prompt' ? withWords(draft, written) : draft,
        named: (finding) => finding,
      };
}

/** A guess at the villain stands only while no play has won, or has walked out of that room. */
function unmet(guess: Reading<string> | undefined, { deeds, wins }: Survey): Reading<string> | undefined {
  return deeds.some(({ from, to, ending }) => wins.has(ending) || (from === guess?.value && to !== from))
    ? undefined
    : guess;
}
