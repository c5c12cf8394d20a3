/**
 * Takes the runs of text out of a PDF. The library is large, so it is loaded only when a PDF turns
 * up. It is held at version 1.6, as later ones need Node 22.
 */
import { InputError } from '../../world/source.js';
import { damaged, encrypted, MAX_CHARACTERS, MAX_PAGES, pastLimit, tooMuchText } from './limits.js';
import type { Page, Run } from './pdf-lines.js';
import { checkUnpackedSize } from './pdf-size.js';

/** As much of the library's document as is used here. Its own declarations do not resolve under NodeNext. */
interface Pdf {
  readonly numPages: number;
  getPage(number: number): Promise<{
    getTextContent(): Promise<{ items: { str: string; width: number; transform: number[] }[] }>;
    getViewport(options: { scale: number }): { width: number };
  }>;
  destroy(): Promise<void>;
}

/** The pages of a PDF. A scanned page has no runs. */
export async function pdfPages(bytes: Uint8Array): Promise<Page[]> {
  checkUnpackedSize(bytes);
  const { getDocumentProxy } = await import('unpdf');
  try {
    // The library takes the bytes over, so it gets a copy. Its warnings would go to standard output.
    const pdf: Pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0, disableFontFace: true });
    return await readPages(pdf).finally(() => pdf.destroy());
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw error instanceof Error && error.name === 'PasswordException' ? encrypted() : damaged();
  }
}

async function readPages(pdf: Pdf): Promise<Page[]> {
  if (pdf.numPages > MAX_PAGES) throw pastLimit(`has more than the limit of ${MAX_PAGES} pages`);
  const pages: Page[] = [];
  let characters = 0;
  for (let number = 1; number <= pdf.numPages; number++) {
    const page = await pdf.getPage(number);
    const { items } = await page.getTextContent();
    const runs = items.map(({ str, width, transform }): Run => {
      const [, , skew = 0, scale = 0, x = 0, y = 0] = transform;
      return { text: str, x, y, width, size: Math.max(1, Math.hypot(skew, scale)) };
    });
    characters += runs.reduce((sum, { text }) => sum + text.length, 0);
    if (characters > MAX_CHARACTERS) throw tooMuchText();
    pages.push({ width: page.getViewport({ scale: 1 }).width, runs });
  }
  return pages;
}
