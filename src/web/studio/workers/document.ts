/** The worker that takes the text out of a file, or reviews a student's files. It holds the PDF library, so it is started only for those. */
import { feedbackOn, type Task } from '../../../classroom/feedback.js';
import type { Extract } from '../../../read/documents/doubt.js';
import { sourceExtract } from '../../../read/source.js';
import type { Problem } from '../../../world/source.js';
import { problemsOf } from '../problems.js';

/** The worker's answer to a file. */
export type DocumentMessage =
  ({ readonly kind: 'text' } & Extract) | { readonly kind: 'refused'; readonly problems: readonly Problem[] };

const say = (message: DocumentMessage): void => postMessage(message);

addEventListener('message', async ({ data: file }: MessageEvent<File | Task>) => {
  if (!(file instanceof File)) return answerTask(file);
  try {
    say({ kind: 'text', ...(await sourceExtract(new Uint8Array(await file.arrayBuffer()), file.name)) });
  } catch (error) {
    say({ kind: 'refused', problems: problemsOf(error) });
  }
});

function answerTask(task: Task): void {
  feedbackOn(task, (check) => {
    const end = performance.now() + task.seconds * 1000;
    return check({ shouldStop: () => performance.now() > end });
  }).then((feedback) => postMessage(feedback), reportError);
}
