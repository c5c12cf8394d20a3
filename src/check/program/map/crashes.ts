/** Gives their own names to the two crashes that games of rooms and items have most. */

import { directionTyped } from '../../../read/python/words.js';

import type { Finding } from '../../../world/finding.js';
import type { Survey } from './survey.js';

/** A crash on too few words, or on a room with no item, under that name. `itemKeys` are what rooms keep their items under. */
export function namedCrash(crash: Finding, { written, deeds }: Survey, itemKeys: ReadonlySet<string>): Finding {
  const { code, file, line, exception, label = '', typed = [] } = crash;
  const last = typed.at(-1)?.trim();
  if (code !== 'crash' || file) return crash;
  const verbs = new Set(deeds.map(({ move }) => /^(\S+) /.exec(move.line?.text.toLowerCase() ?? '')?.[1]));
  const isShort = last !== undefined && (/^(|xyzzy|go|get)$/i.test(last) || verbs.has(last.toLowerCase()));
  const subscripts = written.all('subscript').filter((node) => node.line === line);
  if (isShort && /^IndexError: (list|tuple|string) index|not enough values/.test(label)) {
    const indexes = subscripts.filter(({ key }) => /^-?\d+$/.test(written.quote(key)));
    const index = indexes.find(({ key }) => written.quote(key) !== '0' || last === '') ?? indexes[0];
    if (index || exception === 'ValueError') {
      return {
        ...crash,
        code: 'crash-on-empty-input',
        ...(index && written.position(index)),
        message: `the game crashes if the player ${last ? `types just "${last}"` : 'only presses Enter'}`,
        label: `${exception}: there are too few words`,
        fix: index
          ? `test "if len(${written.quote(index.base)}) < ${Math.max(1, Number(written.quote(index.key)) + 1)}:" before this, and answer with a message instead`
          : 'keep the words in one list, and test its len() before you take them out',
        why: 'split() gives one piece for each word typed, so a short command has no piece at this place.',
      };
    }
  }
  const lookup = subscripts.find(
    ({ key }) => itemKeys.has(written.textOf(key) ?? '\n') && label === `KeyError: '${written.textOf(key)}'`,
  );
  if (!lookup) return crash;
  const isAsking = last !== undefined && (!directionTyped(last) || /^(get|take|grab|pick|collect)\b/i.test(last));
  return {
    ...crash,
    code: 'crash-on-get',
    ...written.position(lookup),
    message: `the game crashes ${isAsking ? 'if the player asks for an item in a room that has none, or none any more' : last === undefined ? 'as it starts, in a room that has no item' : 'when the player comes into a room that has no item'}`,
    fix: `test "${written.quote(lookup.key)} in ${written.quote(lookup.base)}" first`,
    why: 'Asking a dict for a key that it does not have stops the program.',
  };
}
