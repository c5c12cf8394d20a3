/** Reads the pages that the build made. */
import { readFileSync } from 'node:fs';
import { fillPage, type PageName } from '../web/page.js';
import type { StudioData } from '../web/studio-file.js';
import { packagePath } from './bundled.js';

/** A built page, with its title and data still to be filled in. */
export function pageTemplate(name: PageName): string {
  return readFileSync(packagePath('dist', 'web', `${name}.html`), 'utf8');
}

/** The studio's whole page. */
export function studioPage(data: StudioData): string {
  return fillPage(pageTemplate('studio'), 'Roomwright studio', JSON.stringify(data));
}
