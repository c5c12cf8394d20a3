/** The worker that takes the text out of a file. It holds the PDF library, so it is started only for a file. */
import type { Extract } from '../../../read/documents/doubt.js';
import { sourceExtract } from '../../../read/source.js';
import type { Problem } from '../../../world/source.js';
import { problemsOf } from '../problems.js';

/** The worker's one answer. */
export type DocumentMessage =
  ({ readonly kind: 'text' } & Extract) | { readonly kind: 'refused'; readonly problems: readonly Problem[] };

const say = (message: DocumentMessage): void => postMessage(message);

addEventListener('message', async ({ data: file }: MessageEvent<File>) => {
  try {
    say({ kind: 'text', ...(await sourceExtract(new Uint8Array(await file.arrayBuffer()), file.name)) });
  } catch (error) {
    say({ kind: 'refused', problems: problemsOf(error) });
  }
});
