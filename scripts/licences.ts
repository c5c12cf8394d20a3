/** Gathers the licences of the packages whose code is bundled into `dist/`, as those licences ask. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The notices for a bundle's input files. */
export function licencesOf(inputs: readonly string[]): string {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].map((folder) => {
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, string>;
    const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
    const text = file ? readFileSync(join(folder, file), 'utf8').trim() : `Licence: ${manifest.license}`;
    return `${manifest.name} ${manifest.version}\n\n${text}\n`;
  });
  return [...new Set(notices)].sort().join(`\n${'-'.repeat(80)}\n\n`);
}
