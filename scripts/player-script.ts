/** Bundles the script of an exported game. Every player downloads it, so it is made as small as it can be. */
import { readdirSync, readFileSync } from 'node:fs';
import { tokenizer } from 'acorn';
import { build, type Plugin } from 'esbuild';
import { shrunkAndMarked } from './mark-features.js';

/** The oldest browsers that the pages are built for. */
export const BROWSERS = ['chrome114', 'firefox125', 'safari17'];

/** An exported game is given its own texts and words as data, so the player's script holds none. */
const NO_LANGUAGES: Plugin = {
  name: 'no languages',
  setup: ({ onLoad }) =>
    onLoad({ filter: /language.bundled\.ts$/ }, () => ({ contents: 'export const MESSAGES = {}, WORDS = {}' })),
};

/** The script with its features marked, and the files that went into it. */
export async function playerScript(entry: string): Promise<{ code: string; inputs: readonly string[] }> {
  const { outputFiles, metafile } = await build({
    entryPoints: [entry],
    bundle: true,
    format: 'esm',
    minifySyntax: true,
    write: false,
    metafile: true,
    legalComments: 'none',
    target: BROWSERS,
    plugins: [NO_LANGUAGES],
    // A field that is only declared then takes no room.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
    logLevel: 'warning',
  });
  const code = outputFiles.map(({ text }) => text).join('');
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs));
  return { code: await shrunkAndMarked(code, ownProperties(code)), inputs };
}

/** The files that say what a page reads or keeps as JSON: its game, its messages, its map, a save and a place. */
const DATA_FILES =
  /^src\/(world\/|draw\/page-map|engine\/(save|moment)|web\/player\/(place|playthrough|kept-player|transcript|main))/;

/**
 * The properties that can be renamed: the script reads each after a dot, has none in a string, and none is a key of
 * its data. Terser itself keeps the names that browsers have.
 */
function ownProperties(code: string): string[] {
  const dataFiles = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .map((file) => `src/${file.replaceAll('\\', '/')}`)
    .filter((file) => DATA_FILES.test(file) && /(?<!\.test)\.ts$/.test(file));
  const keys = dataFiles.flatMap((file) => readFileSync(file, 'utf8').match(/\w+(?=\??:)|(?<=\{)\w+(?=\})/g) ?? []);
  const tokens = [...tokenizer(code, { ecmaVersion: 'latest' })];
  const textsOf = (fits: (label: string, before: string) => boolean): string[] =>
    tokens.flatMap(({ type, start, end }, at) =>
      fits(type.label, tokens[at - 1]?.type.label ?? '') ? code.slice(start, end) : [],
    );
  const quoted = textsOf((label) => label === 'string' || label === 'template').flatMap(
    (text) => text.match(/\w+/g) ?? [],
  );
  // A gap in a message may start with a capital.
  const kept = new Set([...keys, ...quoted].map((name) => name.toLowerCase()));
  const read = textsOf((label, before) => label === 'name' && (before === '.' || before === '?.'));
  return [...new Set(read)].filter((name) => /^\w+$/.test(name) && !kept.has(name.toLowerCase()));
}
