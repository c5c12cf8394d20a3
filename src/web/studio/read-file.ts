/** Gets the text of a file that was dropped or chosen, whatever program wrote it. */
import type { Extract } from '../../read/documents/doubt.js';
import { inMegabytes, MAX_DOCUMENT_BYTES, MAX_PDF_SECONDS, pastLimit, tooSlow } from '../../read/documents/limits.js';
import { InputError } from '../../world/source.js';
import { startWorker } from './assets.js';
import { refuseLongText } from './limits.js';
import type { DocumentMessage } from './workers/document.js';

/** The file's text, with LF for every line end. Rejects with an `InputError` when there is none to be had. */
export async function readFile(file: File): Promise<Extract> {
  if (file.size > MAX_DOCUMENT_BYTES) throw pastLimit(`is larger than the limit of ${inMegabytes(MAX_DOCUMENT_BYTES)}`);
  const worker = startWorker('document-worker');
  const answer = await new Promise<DocumentMessage>((resolve, reject) => {
    // The PDF library greets its own parent on this channel too.
    worker.onmessage = ({ data }: MessageEvent<object>) => 'kind' in data && resolve(data as DocumentMessage);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(file);
    setTimeout(() => reject(tooSlow()), MAX_PDF_SECONDS * 1000);
  }).finally(() => worker.terminate());
  if (answer.kind === 'refused') throw new InputError(answer.problems);
  refuseLongText(answer.text);
  return { text: answer.text.replace(/\r\n?/g, '\n'), doubts: answer.doubts };
}
