/** Every text and word of the bundled languages. An exported page is built without this file, and is given its own. */
import { HELP } from './help.js';
import { PAGE } from './page.js';
import { REFUSALS } from './refusals.js';
import { SAVES } from './saves.js';
import { STORY } from './story.js';
import { TERMINAL } from './terminal.js';

export { WORDS } from './words.js';

export const MESSAGES = { ...STORY, ...REFUSALS, ...HELP, ...SAVES, ...TERMINAL, ...PAGE };
