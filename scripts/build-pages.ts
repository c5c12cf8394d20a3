/** Builds the pages into `dist/web/`. Each is one HTML file, with its script and styles inside it. */
import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { DATA_SLOT, type PageName, TITLE_SLOT } from '../src/web/page.js';

const BROWSERS = ['chrome111', 'firefox121', 'safari16.4'];

/** Builds every page. */
export async function buildPages(): Promise<void> {
  mkdirSync('dist/web', { recursive: true });
  await Promise.all([buildPage('player', 'main.ts'), buildPage('broadcast', 'main.ts')]);
}

async function buildPage(name: PageName, entry: string): Promise<string> {
  const [script, styles] = await Promise.all([bundle(`src/web/${name}/${entry}`), bundle(`src/web/${name}/main.css`)]);
  // esbuild escapes "</script" itself. After "<!--", a browser would still read past the end of the script.
  if (script.includes('<!--')) throw new Error(`The script of the ${name} page holds "<!--", and cannot be inlined.`);
  const hash = createHash('sha256').update(script).digest('base64');
  // The browser itself then refuses any request, and any script but this one.
  const policy = ["default-src 'none'", `script-src 'sha256-${hash}'`, "style-src 'unsafe-inline'", 'img-src data:'];
  const page = [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width,initial-scale=1,interactive-widget=resizes-content">',
    `<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">`,
    `<title>${TITLE_SLOT}</title>`,
    '<link rel="icon" href="data:,">',
    `<style>${styles}</style>`,
    '<body>',
    '<noscript>This page needs JavaScript.</noscript>',
    DATA_SLOT,
    `<script>${script}</script>`,
    '',
  ].join('\n');
  writeFileSync(`dist/web/${name}.html`, page);
  return page;
}

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    target: BROWSERS,
    logLevel: 'warning',
  });
  return outputFiles.map(({ text }) => text.trim()).join('');
}
