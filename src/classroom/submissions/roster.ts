/** Sorts the files of a download by student. Whatever at its top could be somebody's work gets a row, so nobody is dropped. */
import { decodeText } from '../../read/decode.js';
import { PROGRAM_NAME } from '../../read/source.js';
import { addTo, groupBy } from '../../world/lists.js';
import { InputError } from '../../world/source.js';
import { listOf, withCommas } from '../../world/text.js';
import {
  byName,
  CLUTTER,
  DATA_NAME,
  type Entry,
  folderOf,
  LIMITS,
  nameOf,
  pastLimit,
  README_NAME,
  withoutClutter,
  ZIP_NAME,
} from './files.js';
import { type Label, ONLINE_TEXT, plainLabel, RECEIPT, systemLabel } from './layouts.js';
import { inMemory, listZip } from './zip.js';

/** What one student handed in last. */
export interface Submission {
  /** No other student of the class has this name. */
  readonly student: string;
  /** By the names that the student gave them. */
  readonly files: readonly Entry[];
  /** What the teacher should know, such as that it was late. */
  readonly notes: readonly string[];
}

/** A file or a folder at the top of a download. `inside` is a folder's entries, with their paths from there. */
interface Item {
  readonly name: string;
  readonly file?: Entry;
  readonly inside: readonly Entry[];
}

type Labelled = Item & { readonly label: Label };

/** A receipt is a few lines, and any text that was typed in. */
const LARGEST_RECEIPT = 1024 * 1024;
const MOST_WRAPPERS = 5;

/** More zips than this are students' own, and are not opened to see who is in them. */
const MOST_SECTIONS = 10;
const SMALLEST_SECTION = 5;

/**
 * The submissions in a download, in order of name. `name` is that of the zip or the folder. A zip is often made
 * of the class's folder, whereas a lone folder in a folder is more likely one student's.
 */
export async function submissionsOf(entries: readonly Entry[], name: string, isZip: boolean): Promise<Submission[]> {
  const opened = await withDownloadsOpened(entries);
  const items = labelled(itemsOf(opened), name, isZip || opened !== entries, 0);
  const groups = groupBy(items, ({ label }) =>
    label.system === 'Blackboard' ? label.id : `${label.student}/${label.id}`,
  );
  if (groups.length > LIMITS.students) {
    throw pastLimit(`${withCommas(LIMITS.students)} students`, 'check that it is the right download, or split it');
  }
  const named: (Submission & { id: string | undefined })[] = [];
  for (const group of groups) named.push({ ...(await submissionOf(group)), id: group[0].label.id });
  return groupBy(named, ({ student }) => student)
    .flatMap((same) =>
      same.map(({ id, ...each }, at) =>
        same.length > 1 ? { ...each, student: `${each.student} (${id ?? at + 1})` } : each,
      ),
    )
    .sort((a, b) => byName(a.student, b.student));
}

function itemsOf(entries: readonly Entry[]): Item[] {
  const files: Item[] = [];
  const folders = new Map<string, Entry[]>();
  for (const entry of entries) {
    const slash = entry.path.indexOf('/');
    if (slash < 0) files.push({ name: entry.path, file: entry, inside: [] });
    else addTo(folders, entry.path.slice(0, slash), { ...entry, path: entry.path.slice(slash + 1) });
  }
  const items = [...files, ...[...folders].map(([name, inside]) => ({ name, inside }))];
  return items.filter(({ name }) => name !== '' && !CLUTTER.test(name));
}

/** Labels the items, having opened any folder that only wraps the class, or one section of it. */
function labelled(items: readonly Item[], parent: string, isZip: boolean, depth: number): Labelled[] {
  const labels = systemLabels(items);
  const hasIndex = labels.some((label) => label?.system === 'Brightspace');
  const isPaperwork = ({ name, file }: Item): boolean =>
    file !== undefined && (DATA_NAME.test(name) || README_NAME.test(name));
  // Where no student is a loose file, a list of marks or a README is the teacher's.
  const work = items.filter((item, at) => labels[at] || !isPaperwork(item));
  if (
    work.length > 0 &&
    work.length < items.length &&
    items.every((item, at) => labels[at] || !item.file || isPaperwork(item))
  ) {
    return labelled(work, parent, isZip, depth);
  }
  if (depth < MOST_WRAPPERS && !labels.some(Boolean) && areSections(items)) {
    return items.flatMap(({ name, inside }) =>
      labelled(itemsOf(inside), name, false, depth + 1).map((each) => ({
        ...each,
        label: { id: name, ...each.label },
      })),
    );
  }
  // GitHub Classroom clones `maze-student` into `maze-submissions`.
  const slug = /^(.+-)submissions(?:\.zip)?$/.exec(parent)?.[1] ?? '';
  const prefix = items.every(({ name, file }) => file || name.startsWith(slug)) ? slug : '';
  // Beside the class's folder there may be a rubric, or a list of names.
  const isOnlyFolder = items.filter(looksLikeStudent).length === 1;
  return items.flatMap((item, at): Labelled[] => {
    const label = labels[at];
    if (label) return [{ ...item, label }];
    if (hasIndex && item.name === 'index.html') return [];
    const inner = depth < MOST_WRAPPERS ? itemsOf(item.inside) : [];
    const isAlone = items.length === 1;
    const isWrapper =
      namedAmong(inner) > (isAlone ? 0 : 1) ||
      (isOnlyFolder && !isAlone && inner.filter(looksLikeStudent).length > items.length) ||
      (isAlone && inner.length > 0 && (inner.every(({ file }) => !file) || (isZip && inner.length > 1)));
    if (isWrapper) return labelled(inner, item.name, isZip && inner.length === 1, depth + 1);
    return [{ ...item, label: plainLabel(item.file ? item.name : item.name.slice(prefix.length), !item.file) }];
  });
}

/**
 * Canvas gives each upload a number of its own, and they soon run into hundreds. So `lab_10_2024_a.py` beside
 * `lab_11_2024_b.py` is not its work, and nor is `project_7_3_a.py` among its like.
 */
function systemLabels(items: readonly Item[]): (Label | undefined)[] {
  const labels = items.map(({ name, file }) => systemLabel(name, !file));
  const uploads = groupBy(
    labels.filter((label) => label?.upload),
    (label) => `${label?.student}/${label?.upload}`,
  );
  const areSmall = uploads.every(([label]) => Number(label?.upload) < 100);
  const byChance = new Set(uploads.filter((same) => areSmall || same.length > 1).flat());
  return labels.map((label) => (byChance.has(label) ? undefined : label));
}

/** A few folders, each of many folders or zips. Students' own folders are fewer, or have the same names, such as `src`. */
function areSections(items: readonly Item[]): boolean {
  if (items.length < 2 || items.length > MOST_SECTIONS) return false;
  const sections = items.map(({ inside }) => itemsOf(inside).filter(({ name, file }) => !file || ZIP_NAME.test(name)));
  const names = sections.flat().map(({ name }) => name);
  return sections.every(({ length }) => length >= SMALLEST_SECTION) && new Set(names).size > 0.8 * names.length;
}

function looksLikeStudent({ name, file }: Item): boolean {
  return !file || PROGRAM_NAME.test(name) || ZIP_NAME.test(name);
}

/** How many different names a course system has given to these. */
function namedAmong(items: readonly Item[]): number {
  return new Set(systemLabels(items).flatMap((label) => label?.student ?? [])).size;
}

/** A download may have been zipped again, or a course system's may lie beside those of other sections. It is then a folder. */
async function withDownloadsOpened(entries: readonly Entry[]): Promise<readonly Entry[]> {
  const zips = entries.filter(
    ({ path }) => ZIP_NAME.test(path) && !path.split('/').some((part) => CLUTTER.test(part) || systemLabel(part, true)),
  );
  const unnamed = zips.filter(({ path, size }) => size <= LIMITS.studentBytes && !systemLabel(nameOf(path), false));
  let opened = entries;
  for (const zip of unnamed.length <= MOST_SECTIONS ? unnamed : []) {
    try {
      const inside = await listZip(inMemory(await zip.read()));
      const isAll = folderOf(zip.path) === '' && itemsOf(entries).length === 1 && withoutClutter(inside).length > 1;
      if (!isAll && namedAmong(itemsOf(inside)) < 2) continue;
      opened = [...opened.filter((each) => each !== zip), ...inside.map((each) => within(zip.path, each))];
    } catch (error) {
      // Its row will say what is wrong with it.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return opened;
}

function within(folder: string, entry: Entry): Entry {
  return { ...entry, path: `${folder}/${entry.path}` };
}

async function submissionOf(items: readonly [Labelled, ...Labelled[]]): Promise<Submission> {
  const attempts = groupBy(items, ({ label }) => label.attempt?.order || label.attempt?.date);
  const orderOf = ([{ label }]: (typeof attempts)[number]): number => label.attempt?.order ?? 0;
  const isOrdered = !attempts.map(orderOf).some(Number.isNaN);
  const latest = (isOrdered ? attempts.toSorted((a, b) => orderOf(a) - orderOf(b)) : attempts).at(-1) ?? items;
  const { label } = latest[0];
  const { files, replaced } = withoutReplaced(filesOf(latest), label);
  const names = new Set(files.map(({ path }) => path));
  const left = new Set(filesOf(items).flatMap(({ path }) => (names.has(path) ? [] : path)));
  const notes = [
    attempts.length > 1 &&
      (isOrdered
        ? `the latest of ${attempts.length} attempts (${label.attempt?.date})`
        : `the last in the download of ${attempts.length} attempts (${label.attempt?.date}), since I cannot read their dates`),
    replaced > 0 && `the latest of ${replaced + 1} attempts`,
    left.size > 0 && `only in an earlier attempt: ${listOf([...left].slice(0, 5))}`,
    items.some((item) => item.label.isLate) && 'late',
  ].filter((note) => note !== false);
  const receipt = await receiptIn(latest.find((item) => item.label.file === RECEIPT)?.file);
  return { student: receipt.student ?? label.student, files: [...files, ...receipt.files], notes };
}

function filesOf(items: readonly Labelled[]): Entry[] {
  return withoutClutter(
    items.flatMap(({ file, inside, label }) => {
      if (file) return label.file === RECEIPT ? [] : [{ ...file, path: label.file }];
      return inside;
    }),
  ).map((entry) =>
    items[0]?.label.system === 'Moodle' && nameOf(entry.path) === 'onlinetext.html'
      ? { ...entry, path: `${ONLINE_TEXT}.html` }
      : entry,
  );
}

/** When `game.py` is handed in again, Canvas calls it `game-1.py`. But `module-6.py` and `module-7.py` are two programs. */
function withoutReplaced(files: readonly Entry[], { system }: Label): { files: readonly Entry[]; replaced: number } {
  if (system !== 'Canvas') return { files, replaced: 0 };
  const numberOf = ({ path }: Entry): number => Number(/-(\d+)\.\w+$/.exec(path)?.[1] ?? 0);
  const paths = new Set(files.map(({ path }) => path));
  const versions = groupBy(files, ({ path }) => {
    const first = path.replace(/-\d+(?=\.\w+$)/, '');
    return paths.has(first) ? first : path;
  });
  return {
    files: versions.flatMap((same) => same.toSorted((a, b) => numberOf(a) - numberOf(b)).slice(-1)),
    replaced: versions.reduce((most, same) => Math.max(most, same.length - 1), 0),
  };
}

/** What Blackboard's receipt holds: the student's full name, and any text that was typed in. */
async function receiptIn(receipt: Entry | undefined): Promise<{ student?: string | undefined; files: Entry[] }> {
  if (!receipt || receipt.size > LARGEST_RECEIPT) return { files: [] };
  try {
    const text = decodeText(await receipt.read());
    const student = /^Name: (.+) \(.*\)/.exec(text)?.[1];
    const [, rest = ''] = text.split(/^Submission Field:\s*$/m);
    const typed = rest.split(/^Comments:\s*$/m)[0]?.trim() ?? '';
    if (typed === '' || typed.startsWith('There is no student submission text')) return { student, files: [] };
    const bytes = new TextEncoder().encode(typed);
    const path = `${ONLINE_TEXT}.${typed.startsWith('<') ? 'html' : 'txt'}`;
    return { student, files: [{ path, size: bytes.length, read: async () => bytes }] };
  } catch (error) {
    if (error instanceof InputError) return { files: [] };
    throw error;
  }
}
