/** How each course system names a student's file or folder in its download. */

/** What the name of one file or folder says. */
export interface Label {
  readonly system?: 'Canvas' | 'Brightspace' | 'Moodle' | 'Blackboard';
  readonly student: string;
  /** Tells two students of one name apart. */
  readonly id?: string | undefined;
  /** Canvas gives each file a number of its own. */
  readonly upload?: string | undefined;
  /** What the student called the file. Empty for a folder. */
  readonly file: string;
  /** When it was handed in, as written, and as a number that sorts. */
  readonly attempt?: { readonly date: string; readonly order: number };
  readonly isLate?: boolean;
}

/** What a text that was typed into the system is called from here on. */
export const ONLINE_TEXT = 'online text';

/** `name_LATE_user_upload_file`. Anonymous grading leaves out the name, and a typed text or a link has no upload. */
const CANVAS =
  /^(?:(?<name>.+?)_(?<late>LATE_|late_)?(?<id>\d+)|(?<lateAnon>LATE_)?(?<anon>anon_[A-Za-z\d]+))_(?:(?<upload>[1-9]\d*)_(?<file>.+)|(?<typed>text|link)\.html)$/s;

/** A date and a time, as in `Screenshot_20241002_153012_map.png`, are not the two numbers of Canvas. */
const TIMESTAMP = /^20\d{6}_(?:\d{4}|\d{6})$/;

/** `user-folder - Name - Sep 24, 2024 926 PM`, as a folder or before ` - file`. */
const BRIGHTSPACE =
  /^(?<id>\d+)-\d+ - (?<name>.+?) - (?<date>(?:(?! - ).)*\b\d{4}\b(?:(?! - ).)*)(?: - (?<file>.+))?$/s;

/** `Name_id_assignsubmission_file`, as a folder or before `_file`. */
const MOODLE = /^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_(?<plugin>[a-z]+)(?:_(?<file>.*))?$/s;

/** `Assignment_user_attempt_2024-09-24-21-26-00_file`, beside a `.txt` receipt with no file name. */
const BLACKBOARD = /^(?<id>.+?)_attempt_(?<date>\d{4}(?:-\d\d){5})(?:_(?<file>.+)|\.txt)$/s;

/** The file of a Blackboard label that is the receipt. No student's file can be called this. */
export const RECEIPT = '/receipt';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** The label of a name that a course system gave, if it is one. */
export function systemLabel(name: string, isFolder: boolean): Label | undefined {
  return (
    moodle(name, isFolder) ?? brightspace(name, isFolder) ?? blackboard(name) ?? (isFolder ? undefined : canvas(name))
  );
}

/** The label of a folder or file that is simply named after its student. */
export function plainLabel(name: string, isFolder: boolean): Label {
  return isFolder
    ? { student: name, file: '' }
    : { student: name.replace(/(?:\.drawio|\.tar)?\.\w+$/i, ''), file: name };
}

function canvas(name: string): Label | undefined {
  const parts = CANVAS.exec(name)?.groups;
  if (!parts) return undefined;
  const { late, lateAnon, anon, id, upload, file = '', typed } = parts;
  if (TIMESTAMP.test(`${id}_${upload}`)) return undefined;
  return {
    system: 'Canvas',
    student: anon ?? parts.name ?? '',
    id,
    upload,
    file: typed ? `${ONLINE_TEXT}.html` : file,
    isLate: (late ?? lateAnon) !== undefined,
  };
}

function brightspace(name: string, isFolder: boolean): Label | undefined {
  const { id, name: student, date = '', file = '' } = BRIGHTSPACE.exec(name)?.groups ?? {};
  if (student === undefined || (file === '' && !isFolder)) return undefined;
  return { system: 'Brightspace', student: student.trim(), id, file, attempt: { date, order: orderOf(date) } };
}

/** The day and the month come in either order, and the time has lost its colon. NaN if the month is not in English. */
function orderOf(date: string): number {
  const [, day = '', clock = '0', half] =
    /^(.*\b\d{4}\b.*?) (\d{1,2}[-_:.]?\d\d)\s*(?:([AP])\.?M\.?)?$/i.exec(date) ?? [];
  const time = Number(clock.replace(/\D/, ''));
  const hour = half ? (Math.floor(time / 100) % 12) + (/p/i.test(half) ? 12 : 0) : Math.floor(time / 100);
  const month = MONTHS.findIndex((each) => day.toLowerCase().includes(each));
  const [year, ofMonth] = [/\d{4}/, /\b\d{1,2}\b/].map((pattern) => Number(pattern.exec(day)?.[0]));
  return month < 0 ? Number.NaN : Date.UTC(year as number, month, ofMonth, hour, time % 100);
}

function moodle(name: string, isFolder: boolean): Label | undefined {
  const { name: student, id, file = '' } = MOODLE.exec(name)?.groups ?? {};
  return student === undefined ? undefined : { system: 'Moodle', student, id, file: isFolder ? '' : file || name };
}

/** The assignment's name may hold `_`, and so may the user's. The receipt has the student's own name. */
function blackboard(name: string): Label | undefined {
  const { id, date = '', file = RECEIPT } = BLACKBOARD.exec(name)?.groups ?? {};
  if (id === undefined) return undefined;
  const attempt = { date: date.replace(/-(\d\d)-(\d\d)-\d\d$/, ' $1:$2'), order: Number(date.replaceAll('-', '')) };
  return { system: 'Blackboard', student: id.slice(id.indexOf('_') + 1), id, file, attempt };
}
