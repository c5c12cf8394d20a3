/** Turns a word processor's file or a PDF into plain text. The kind of file is told by its content. */
import { type InputError, inputError } from '../../world/source.js';
import type { DoubtKind, Extract, WrittenLine } from './doubt.js';
import { MEASURED, PICTURE, SHAPE } from './layout.js';
import {
  damaged,
  encrypted,
  inMegabytes,
  MAX_DOCUMENT_BYTES,
  PASTE_AS_TEXT,
  pastLimit,
  withinLimits,
} from './limits.js';

/** The names of the documents that can be read. */
export const DOCUMENT_NAME = /\.(?:docx|pptx|odt|rtf|pdf)$/i;

type Reader = (bytes: Uint8Array, fileName: string) => Promise<(string | WrittenLine)[]>;

/** How each kind of file starts, in Latin-1. Each reader is loaded only when a file needs it. */
const READERS: readonly (readonly [RegExp, Reader])[] = [
  [/^PK[^\s!-~]{2}/, readArchive],
  [/^(?:\xef\xbb\xbf)?\s*%PDF-/, readPdf],
  [/^\{\\rtf/, async (bytes) => (await import('./rtf.js')).rtfLines(bytes)],
  [/^\xd0\xcf.\xe0\xa1\xb1/, (bytes) => Promise.reject(refuseCompoundFile(bytes))],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyphei)/s, () => Promise.reject(noText('this is a picture'))],
];

/**
 * The text of a .docx, .pptx, .odt, .rtf or .pdf file, or undefined when the bytes are no kind of
 * document. Throws an `InputError` for one that cannot be read. `fileName` only sharpens that message.
 */
export async function readDocument(bytes: Uint8Array, fileName = ''): Promise<Extract | undefined> {
  const start = String.fromCharCode(...bytes.subarray(0, 256));
  const read = READERS.find(([signature]) => signature.test(start))?.[1];
  if (!read) {
    const shouldBeDocument = /\.(?:docx|odt|pdf)$/i.test(fileName) && start.includes('\0\0');
    if (shouldBeDocument) throw damaged();
    return undefined;
  }
  if (bytes.length > MAX_DOCUMENT_BYTES) {
    throw pastLimit(`is larger than the limit of ${inMegabytes(MAX_DOCUMENT_BYTES)}`);
  }
  const taken = (await read(bytes, fileName)).map((line) =>
    typeof line === 'string' ? { text: line, doubts: [] } : line,
  );
  const lines = withinLimits(withinLimits(taken.map(({ text }) => text)).map(asTyped));
  if (lines.every((line) => line === '' || line === PICTURE)) {
    throw noText(`the document has no text${lines.includes(PICTURE) ? ', only pictures' : ''}`);
  }
  const doubts = taken.flatMap((line, at) => {
    const text = lines[at] ?? '';
    const slight = (kind: DoubtKind, holds: boolean) => (holds ? [{ kind, isGuess: false }] : []);
    const own = [...slight('indent', isIndentUneven(line.text, text)), ...slight('aside', isAside(text))];
    return [...line.doubts, ...own].map((doubt) => ({ ...doubt, line: at + 1, text }));
  });
  return { text: `${lines.join('\n')}\n`, doubts };
}

/** Like `readDocument`, for a caller that only shows the text. */
export async function documentText(bytes: Uint8Array, fileName = ''): Promise<string | undefined> {
  return (await readDocument(bytes, fileName))?.text;
}

/** Google Docs' marks around a code block, and others that do not show on the page. */
const UNSEEN = /[\uec00-\uec0f\u00ad\u200b\u2060\ufeff]/g;

/**
 * A line without what a word processor put into it. Word turns some typed tabs into a paragraph's indent and
 * leaves others, so a tab in an indent is written as the spaces that it stands level with.
 */
function asTyped(line: string): string {
  const text = line
    .replace(UNSEEN, '')
    .replace(/[\u00a0\u2002\u2007\u202f]/g, ' ')
    .trimEnd();
  return text.replace(/^[ \t]+/, (lead) => {
    const width = [...lead].reduce((sum, blank) => sum + (blank === '\t' ? 4 - (sum % 4) : 1), 0);
    return ' '.repeat(width);
  });
}

/** Whether an indent that was not all typed as spaces came to no whole number of steps. */
function isIndentUneven(taken: string, written: string): boolean {
  const lead = taken.slice(0, taken.length - taken.trimStart().length);
  return (lead.includes(MEASURED) || lead.includes('\t')) && written.search(/\S|$/) % 4 !== 0;
}

/** Whether a line may be a title, a sentence or a drawing that stands beside a program, and is no fault in it. */
function isAside(line: string): boolean {
  return line === PICTURE || line.startsWith(SHAPE) || /^(?:\| |\p{Lu}[^=(]*[^=(:]$)/u.test(line);
}

async function readArchive(bytes: Uint8Array, fileName: string): Promise<string[]> {
  const names = (await import('./archive.js')).partNames(bytes);
  const mainPart = names.find((name) => /^word\/document\d*\.xml$/.test(name));
  if (mainPart) return (await import('./docx.js')).docxLines(bytes, mainPart);
  if (names.includes('ppt/presentation.xml')) return (await import('./pptx.js')).pptxLines(bytes);
  if (names.includes('content.xml')) return (await import('./odt.js')).odtLines(bytes);

  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  if (has(/\.iwa$|(?:^|\/)Index\.zip$/) || /\.pages$/i.test(fileName)) {
    throw inputError('a Pages document cannot be read', 'in Pages, choose File > Export To > Word, and use that file');
  }
  if (has(/^visio\//)) throw diagram('Visio');
  if (has(/^xl\//)) throw inputError('a spreadsheet cannot be read', PASTE_AS_TEXT);
  if (has(/^(?:word|ppt)\//)) throw damaged();
  throw inputError('this is a zip archive, not a document', 'unpack it, and use the files inside');
}

async function readPdf(bytes: Uint8Array): Promise<WrittenLine[]> {
  const pages = await (await import('./pdf/open.js')).pdfPages(bytes);
  if (pages.every(({ words }) => words.length === 0)) throw noText('the PDF has no text: it is a scan or a picture');
  return (await import('./pdf/text.js')).pdfLines(pages);
}

/** Word 97 files and password-protected .docx files share one container, which names its parts in UTF-16. */
function refuseCompoundFile(bytes: Uint8Array): InputError {
  if (new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage')) return encrypted();
  return inputError('an old Word file (.doc) cannot be read', `save it as .docx, or ${PASTE_AS_TEXT}`);
}

const TYPE_IT_OUT = 'type its steps as pseudocode, one a line, in a .txt or .docx file';

function noText(message: string): InputError {
  return inputError(message, `a flowchart or a scan cannot be read: ${TYPE_IT_OUT}`);
}

function diagram(program: string): InputError {
  return inputError(`a ${program} diagram cannot be read`, TYPE_IT_OUT);
}
