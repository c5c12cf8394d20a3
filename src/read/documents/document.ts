/** Turns a word processor's file or a PDF into plain text. The kind of file is told by its content. */
import { type InputError, inputError } from '../../world/source.js';
import { PICTURE } from './layout.js';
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
export const DOCUMENT_NAME = /\.(?:docx|odt|rtf|pdf)$/i;

type Reader = (bytes: Uint8Array, fileName: string) => Promise<string[]>;

/** How each kind of file starts, in Latin-1. Each reader is loaded only when a file needs it. */
const READERS: readonly (readonly [RegExp, Reader])[] = [
  [/^PK[^\s!-~]{2}/, readArchive],
  [/^(?:\xef\xbb\xbf)?\s*%PDF-/, readPdf],
  [/^\{\\rtf/, async (bytes) => (await import('./rtf.js')).rtfLines(bytes)],
  [/^\xd0\xcf.\xe0\xa1\xb1/, (bytes) => Promise.reject(refuseCompoundFile(bytes))],
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|.{4}ftyphei)/s, () => Promise.reject(noText('this is a picture'))],
];

/**
 * The text of a .docx, .odt, .rtf or .pdf file, or undefined when the bytes are no kind of
 * document. Throws an `InputError` for one that cannot be read. `fileName` only sharpens that message.
 */
export async function documentText(bytes: Uint8Array, fileName = ''): Promise<string | undefined> {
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
  const lines = withinLimits(await read(bytes, fileName)).map((line) => line.trimEnd());
  if (lines.every((line) => line === '' || line === PICTURE)) {
    throw noText(`the document has no text${lines.includes(PICTURE) ? ', only pictures' : ''}`);
  }
  return `${lines.join('\n')}\n`;
}

async function readArchive(bytes: Uint8Array, fileName: string): Promise<string[]> {
  const names = (await import('./archive.js')).partNames(bytes);
  const mainPart = names.find((name) => /^word\/document\d*\.xml$/.test(name));
  if (mainPart) return (await import('./docx.js')).docxLines(bytes, mainPart);
  if (names.includes('content.xml')) return (await import('./odt.js')).odtLines(bytes);

  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  if (has(/\.iwa$|(?:^|\/)Index\.zip$/) || /\.pages$/i.test(fileName)) {
    throw inputError('a Pages document cannot be read', 'in Pages, choose File > Export To > Word, and use that file');
  }
  if (has(/^visio\//)) throw diagram('Visio');
  if (has(/^(?:ppt|xl)\//)) throw inputError('slides and spreadsheets cannot be read', PASTE_AS_TEXT);
  if (has(/^word\//)) throw damaged();
  throw inputError('this is a zip archive, not a document', 'unpack it, and use the files inside');
}

async function readPdf(bytes: Uint8Array): Promise<string[]> {
  const { pdfLines, pdfPages } = await import('./pdf.js');
  const lines = pdfLines(await pdfPages(bytes));
  if (lines.length === 0) throw noText('the PDF has no text: it is a scan or a picture');
  return lines;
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
