/** Reads a student's files as one design: a storyboard, a map and the halves of the pseudocode, in any mix. */
import { InputError, type Problem } from '../world/source.js';
import type { TextDoubt } from './documents/doubt.js';
import { type DesignPart, type DesignText, partsOf, readDesignFiles } from './pseudocode/read.js';
import { readSource, refuseHugeMap, type SourceFile } from './source.js';

/** One of the files, and what became of it. */
export interface DesignFile extends DesignText {
  /** Empty for a file that is no part of the design, such as a README or a template that was never filled in. */
  readonly holds: readonly DesignPart[];
  /** Why it could not be read. */
  readonly problem?: Problem;
  readonly doubts?: readonly TextDoubt[];
  /** It has a program between code fences, which is no part of the design. */
  readonly hasProgram?: true;
}

/** Files that tell of a project or set its task. They count only for a part that no other file holds. */
const ABOUT_THE_WORK = /(?:^|[^a-z])(?:readme|rubric|guidelines|requirements|srs|sdd|sdw|sample|example)[^/]*$/i;

const CALLED_DESIGN = /story ?board|pseudo/i;

/**
 * One draft from all the files that hold a part of a design. Where several do, each finding and position names its
 * `file`. A file that cannot be read spoils only itself. Throws an `InputError` only if the whole is past a limit.
 */
export async function readTogether(
  given: readonly { readonly name: string; readonly content: Uint8Array | string }[],
): Promise<{ source: SourceFile; files: DesignFile[] }> {
  const read: DesignFile[] = [];
  for (const { name, content } of given) read.push(await readOne(name, content));
  const files = read.map((file) => (isSpare(file, read) ? passedOver(file, read) : file));
  const used = files.filter(({ holds }) => holds.length > 0);
  const draft = readDesignFiles(used);
  if (draft) refuseHugeMap(draft);
  const text = used.length === 1 ? (used[0]?.text ?? '') : '';
  const doubts = used.flatMap(({ name, doubts = [] }) =>
    doubts.map((doubt) => (used.length > 1 ? { ...doubt, file: name } : doubt)),
  );
  return {
    source: draft ? { kind: 'draft', text, draft, ...(doubts.length > 0 && { doubts }) } : { kind: 'none', text },
    files,
  };
}

async function readOne(name: string, content: Uint8Array | string): Promise<DesignFile> {
  try {
    const source = await readSource(content, name);
    const { text, doubts } = source;
    if (source.kind === 'draft' && source.prose !== undefined) {
      // What a chat says round a program is no design, unless it calls itself one.
      const holds = CALLED_DESIGN.test(`${name}\n${source.prose}`) ? partsOf({ name, text: source.prose }) : [];
      return { name, text: holds.length > 0 ? source.prose : text, holds, hasProgram: true };
    }
    const mayBeDesign =
      source.kind === 'draft' ? !source.program || /\.pseudo$/i.test(name) : source.kind === 'none' && !source.language;
    return { name, text, holds: mayBeDesign ? partsOf({ name, text }) : [], ...(doubts && { doubts }) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { name, text: '', holds: [], problem: error.problems[0] };
  }
}

/** A second map that is no copy may be the one that was meant, so the student is told. */
function passedOver(file: DesignFile, all: readonly DesignFile[]): DesignFile {
  const first = all.find(({ holds }) => `${holds}` === 'map');
  const isOtherMap = `${file.holds}` === 'map' && first !== undefined && first.text !== file.text;
  const message = `this map was not checked, as it differs from ${first?.name}, which was`;
  return { ...file, holds: [], ...(isOtherMap && { problem: { message, remedy: 'hand in only the final map' } }) };
}

/** A copy in another format adds nothing, and nor does a second file that is only a map. */
function isSpare(file: DesignFile, all: readonly DesignFile[]): boolean {
  const isAside = ({ name }: DesignFile): boolean => ABOUT_THE_WORK.test(name);
  const rivals = all.filter((other, at) => (isAside(other) === isAside(file) ? at < all.indexOf(file) : isAside(file)));
  const stem = ({ name }: DesignFile): string => name.replace(/\.[^./]*$/, '');
  const isOutdone = (part: DesignPart): boolean =>
    rivals.some(
      (other) =>
        other.holds.includes(part) &&
        (isAside(file) || other.text === file.text || stem(other) === stem(file) || `${other.holds}` === 'map'),
    );
  return file.holds.every(isOutdone);
}
