/** Runs `roomwright language`: lists every text and word of the engine, in the form that a game file takes them. */
import { MESSAGES, WORDS } from '../../world/language/bundled.js';
import { BUNDLED_LANGUAGES, languageOf, type MessageKey } from '../../world/language/language.js';
import { inputError } from '../../world/source.js';
import { listOf } from '../../world/text.js';

/** Prints a bundled language. */
export async function runLanguage(tag = 'en'): Promise<void> {
  if (!BUNDLED_LANGUAGES.includes(tag)) {
    throw inputError(
      `"${tag}" is not a bundled language`,
      `use ${listOf(BUNDLED_LANGUAGES, 'or')}, and translate that`,
    );
  }
  const { say, forms } = languageOf({ language: tag });
  const lines = [
    'messages:',
    ...(Object.keys(MESSAGES) as MessageKey[]).map((key) => `  ${key}: ${JSON.stringify(say(key))}`),
    'words:',
    ...Object.keys(WORDS).map((key) => `  ${key}: [${forms(key).join(', ')}]`),
  ];
  process.stdout.write(`${lines.join('\n')}\n`);
}
