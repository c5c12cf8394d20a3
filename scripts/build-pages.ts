/** Builds the pages into `dist/web/`. Each is one HTML file, with its script, styles and workers inside it. */
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { readAssignment } from '../src/classroom/assignment.js';
import { DATA_SLOT, jsonElement, type PageName, scriptSource, TITLE_SLOT } from '../src/web/page.js';
import type { Assets } from '../src/web/studio/assets.js';
import { licencesOf } from './licences.js';
import { BROWSERS, playerScript } from './player-script.js';
import { studioExamples } from './studio-examples.js';

/** With this, the browser itself refuses every request, and every script but the page's own. */
const POLICY = ["default-src 'none'", "style-src 'unsafe-inline'", 'img-src data:'];

/** The studio also starts workers, and talks to its server when it has one. */
const STUDIO_POLICY = [...POLICY, 'worker-src blob:', "connect-src 'self'"];

interface Bundle {
  readonly code: string;
  /** The files that went into it. */
  readonly inputs: readonly string[];
}

/** What the studio holds beyond its own script and styles. */
interface Extras {
  readonly assets: Assets;
  readonly inputs: readonly string[];
}

/** Builds every page. */
export async function buildPages(): Promise<void> {
  mkdirSync('dist/web', { recursive: true });
  const [player, broadcast, check, document] = await Promise.all([
    buildPage('player', 'main.ts'),
    buildPage('broadcast', 'main.ts'),
    // This worker is only ever given text. Without the PDF library, it restarts quickly after a cancelled proof.
    bundle('src/web/studio/workers/check.ts', ['unpdf']),
    bundle('src/web/studio/workers/document.ts'),
  ]);
  const assets = {
    'player-page': player,
    'broadcast-page': broadcast,
    'check-worker': check.code,
    'document-worker': document.code,
    examples: studioExamples(),
    assignments: readdirSync('assignments')
      .sort()
      .map((file) => readAssignment(readFileSync(`assignments/${file}`, 'utf8'))),
  };
  await buildPage('studio', 'main.tsx', { assets, inputs: [...check.inputs, ...document.inputs] });
}

async function buildPage(name: PageName, entry: string, extras?: Extras): Promise<string> {
  const bundleScript = name === 'player' ? playerScript : bundle;
  const [script, styles] = await Promise.all([
    bundleScript(`src/web/${name}/${entry}`),
    bundle(`src/web/${name}/main.css`),
  ]);
  // esbuild escapes "</script" itself. After "<!--" and then "<script", a browser would still read past the end.
  const code = script.code.replaceAll('<!--', '\\x3c!--');
  const policy = [...(extras ? STUDIO_POLICY : POLICY), scriptSource(code)];
  const licences = licencesOf([...script.inputs, ...(extras?.inputs ?? [])]);
  const page = [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width,initial-scale=1,interactive-widget=resizes-content">',
    `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">`,
    `<title>${TITLE_SLOT}</title>`,
    '<link rel="icon" href="data:,">',
    `<style>${styles.code}</style>`,
    '<body>',
    '<noscript>This page needs JavaScript.</noscript>',
    DATA_SLOT,
    ...Object.entries(extras?.assets ?? {}).map(([id, value]) => jsonElement(id, JSON.stringify(value))),
    `<script>${code}</script>`,
    `<!-- Made with Roomwright (MIT licence), which brings these with it:\n\n${licences.replaceAll('-->', '')}-->\n`,
  ].join('\n');
  writeFileSync(`dist/web/${name}.html`, page);
  return page;
}

async function bundle(entry: string, external: string[] = []): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    external,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    legalComments: 'none',
    target: BROWSERS,
    logLevel: 'warning',
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  return { code: outputFiles.map(({ text }) => text.trim()).join(''), inputs };
}
