/** Makes the page that plays an adventure. All that can be done ahead is done here, so that its script need not. */
import { pageMap } from '../draw/page-map.js';
import { withMarkupRead } from '../read/markup.js';
import type { Pictures } from '../read/pictures.js';
import { MESSAGES } from '../world/language/bundled.js';
import { languageOf, type MessageKey } from '../world/language/language.js';
import { TERMINAL } from '../world/language/terminal.js';
import { escapeMarkup } from '../world/text.js';
import type { Wording, World } from '../world/world.js';
import { messagesFor, scriptFor } from './features.js';
import { fillPage, POSITION_KEYS, scriptSource } from './page.js';
import type { ShownWorld } from './player/transcript.js';
import { themeCss } from './theme.js';

/** A game as the player on a page takes it. */
export function shownWorld(world: World, pictures: Pictures): ShownWorld {
  return { ...withMarkupRead(world), ...(Object.keys(pictures).length > 0 && { pictures }) };
}

/** The page that plays an adventure. */
export function playerPage(template: string, world: World, pictures: Pictures = {}): string {
  const { say } = languageOf(world);
  const data = { ...shownWorld(world, pictures), ...wordingForPage(world), map: pageMap(world) };
  const json = JSON.stringify(data, (key, value: unknown) =>
    POSITION_KEYS.has(key) || key === 'template' ? undefined : value,
  );
  const [before = '', whole = '', after = ''] = template.split(/(?<=<script>)(.*)(?=<\/script>)/s);
  const script = scriptFor(world, whole);
  const opening = before
    .replace(/script-src '[^']*'/, scriptSource(script))
    .replace('<html lang="en">', () => `<html lang="${escapeMarkup(world.language ?? 'en')}">`)
    .replace('</style>', (end) => themeCss(world.theme) + end)
    .replace(/(?<=<noscript>)[^<]*/, () => escapeMarkup(say('page-no-script')));
  return fillPage(opening, world.title, json) + script + after;
}

/** The player's script holds no language, so its data has each text and word that a page can need. */
export function wordingForPage(world: World): Wording {
  const { say, forms, known } = languageOf(world);
  const keys = messagesFor(world, Object.keys(MESSAGES) as MessageKey[]).filter((key) => !(key in TERMINAL));
  return {
    messages: Object.fromEntries(keys.map((key) => [key, say(key)])),
    ...(known.length > 0 && { words: Object.fromEntries(known.map((word) => [word, forms(word)])) }),
  };
}
