import { expect, test, vi } from 'vitest';
import { OVERSIZED_FILES } from '../../../../bench/oversized-files.js';
import { pdf } from '../../../../test/documents.js';
import { pdfPages } from './open.js';

test('where there are no threads, a PDF is still metered, and the meter is then taken away', async () => {
  vi.spyOn(process, 'getBuiltinModule').mockReturnValue(undefined);
  await expect(pdfPages(OVERSIZED_FILES['lzw.pdf']())).rejects.toThrow('unpacks to more than 64 MB');
  expect(await pdfPages(pdf([[[72, 700, 'a']]]))).toMatchObject([{ words: [{ text: 'a' }] }]);
  expect(new Uint8Array().constructor).toBe(Uint8Array);
}, 30_000);
