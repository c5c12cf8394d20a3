/** The endings of a game, each with a way to play to it. */

import type { JSX } from 'preact';
import type { Ending } from '../../../check/endings.js';
import { quote } from '../../../check/words.js';
import { lineName } from '../../../world/source.js';
import { countOf } from '../../../world/text.js';
import type { FindingActions } from './actions.js';

/** A longer list would slow typing. */
const MOST_ENDINGS = 50;

interface Props {
  readonly endings: readonly Ending[];
  readonly actions: FindingActions;
}

/** A card that opens on the list. */
export function Endings({ endings, actions }: Props): JSX.Element {
  return (
    <details class="card">
      <summary>{countOf(endings.length, 'ending')}</summary>
      <ul class="endings">
        {endings
          .slice(0, MOST_ENDINGS)
          .map(({ name, line, file, text, kind, reachable, commands, start, seed }, index) => (
            <li key={index}>
              <span>
                <b>{kind === 'win' ? 'Win' : 'Loss'}</b> {name} {text && quote(text)}{' '}
                <span class="quiet">
                  {line !== undefined && `line ${lineName({ line, file })}`}{' '}
                  {reachable === false && '(no play comes to it)'}
                </span>
              </span>
              {commands && (
                <button type="button" onClick={() => actions.replay(start, commands, seed)}>
                  Play to it
                </button>
              )}
            </li>
          ))}
      </ul>
    </details>
  );
}
