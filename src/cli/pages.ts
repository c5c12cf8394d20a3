/** Reads the pages that the build made. */
import { readFileSync } from 'node:fs';
import type { PageName } from '../web/page.js';
import { packagePath } from './bundled.js';

/** A built page, with its title and data still to be filled in. */
export function pageTemplate(name: PageName): string {
  return readFileSync(packagePath('dist', 'web', `${name}.html`), 'utf8');
}
