/** The files that can be made of a piece of work. Each is what the matching command would write. */

import { strToU8, zipSync } from 'fflate';
import { drawFlowchart } from '../../draw/flowchart.js';
import { drawMap } from '../../draw/map.js';
import { writePseudocode } from '../../draw/pseudocode.js';
import { refuseUndefinedRooms } from '../../engine/start.js';
import { DOCUMENT_NAME } from '../../read/documents/document.js';
import type { CompletedDraft } from '../../read/draft/complete.js';
import { mazeToWorld } from '../../read/maze/to-world.js';
import { MAP_NAME } from '../../read/source.js';
import { InputError } from '../../world/source.js';
import type { World } from '../../world/world.js';
import { writeGame } from '../../write/write-game.js';
import { broadcastPage } from '../page.js';
import { playerPage } from '../player-page.js';
import { fileStem } from '../shared/browser.js';
import { asset } from './assets.js';
import { missingPictures, picturesUsed } from './pictures.js';
import type { GameFiles } from './use-game-files.js';
import { baseName, type Work } from './work.js';
import type { Analysis, Subject } from './workers/analysis.js';

/** A file that can be downloaded. `make` may throw an `InputError`. */
export interface Product {
  readonly label: string;
  readonly name: string;
  readonly type: string;
  readonly make: () => string | Uint8Array<ArrayBuffer>;
  /** What had to be supplied or guessed to make it of a draft, a sentence each. */
  readonly supplied?: readonly string[];
}

const SVG = 'image/svg+xml';

/** The text itself, under a name that says what it is. The text of a document is no longer that document. */
export function textProduct(work: Work, subject: Subject | undefined): Product {
  const isPython = subject?.kind === 'draft' && subject.notation === 'python';
  const extension = subject?.kind === 'game' ? 'yaml' : isPython ? 'py' : 'txt';
  const keepsName = work.name !== '' && !DOCUMENT_NAME.test(work.name) && !MAP_NAME.test(work.name);
  const name = keepsName ? work.name.replace(/.*\//, '') : `${stemOf(work)}.${extension}`;
  return { label: 'This text', name, type: 'application/octet-stream', make: () => work.text };
}

/** Every file of a game that has several, in their folders. */
export function zipProduct({ work, pictures }: GameFiles): Product[] {
  const texts = Object.entries({ [work.name || 'game.yaml']: work.text, ...work.parts });
  if (texts.length + Object.keys(pictures).length === 1) return [];
  const bytesOf = (address: string): Uint8Array => strToU8(atob(address.slice(address.indexOf(',') + 1)), true);
  const make = (): Uint8Array<ArrayBuffer> => {
    const entries = [
      ...texts.map(([path, text]) => [path, strToU8(text)]),
      ...Object.entries(pictures).map(([path, address]) => [path, bytesOf(address)]),
    ];
    return new Uint8Array(zipSync(Object.fromEntries(entries)));
  };
  return [{ label: 'All files', name: `${stemOf(work)}.zip`, type: 'application/zip', make }];
}

/** What can be made of the work once it has been read. A draft with no map gives nothing. */
export function productsOf({ work, pictures }: GameFiles, { subject, report }: Analysis): Product[] {
  if (!subject || !hasGame(subject)) return [];
  const stem = stemOf(work);
  const world = (): World => gameOf(subject).world;
  const supplied = suppliedFor(subject);
  const map = (): string =>
    drawMap(subject.kind === 'maze' ? subject.maze : subject.world, { format: 'svg', findings: report.findings });
  const page = (): string => {
    if (subject.kind === 'maze') return broadcastPage(asset('broadcast-page'), subject.maze);
    refuseUndefinedRooms(world());
    const missing = missingPictures(world(), { work, pictures });
    if (missing.length > 0) throw new InputError(missing);
    return playerPage(asset('player-page'), world(), picturesUsed(world(), pictures));
  };
  return [
    { label: 'Page to play', name: `${stem}.html`, type: 'text/html', make: page, supplied },
    { label: 'Map', name: `${stem}-map.svg`, type: SVG, make: map },
    { label: 'Flowcharts', name: `${stem}-flowcharts.svg`, type: SVG, make: () => drawFlowchart(world()), supplied },
    {
      label: 'Pseudocode',
      name: `${stem}-pseudocode.txt`,
      type: 'text/plain',
      make: () => writePseudocode(world()),
      supplied,
    },
  ];
}

/** Whether there is a game to be made of it. */
export function hasGame(subject: Subject): boolean {
  return subject.kind !== 'draft' || subject.completed !== undefined;
}

/** A draft or a maze as a game file. */
export function converted(work: Work, subject: Subject): Pick<Work, 'name' | 'text'> {
  const { world, notes } = gameOf(subject);
  return { name: `${stemOf(work)}.yaml`, text: writeGame(world, notes) };
}

/** What has to be supplied or guessed to make a game of a draft. */
export function suppliedFor(subject: Subject): string[] {
  return (subject.kind === 'draft' && subject.completed?.notes.map(({ text }) => text)) || [];
}

function gameOf(subject: Subject): CompletedDraft {
  if (subject.kind === 'maze') return { world: mazeToWorld(subject.maze), notes: [] };
  return (subject.kind === 'draft' && subject.completed) || { world: subject.world, notes: [] };
}

function stemOf(work: Work): string {
  return fileStem(baseName(work.name) || (work.title ?? ''));
}
