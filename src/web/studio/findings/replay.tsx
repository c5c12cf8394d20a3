/** Steps through a list of commands. The play pane plays them, and the map follows. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FindingActions } from './actions.js';

interface Props {
  readonly start: string | undefined;
  readonly commands: readonly string[];
  readonly seed?: number | undefined;
  /** Lines for the Python program itself. With them, the commands are not used. */
  readonly typed?: readonly string[] | undefined;
  readonly rolls?: readonly number[] | undefined;
  /** The name of the room that the play pane is in. */
  readonly here: string | undefined;
  readonly actions: FindingActions;
}

/** Back and Next, and the commands, each of which jumps to its own step. */
export function Replay({ start, commands: onMap, seed, typed, rolls = [], here, actions }: Props): JSX.Element {
  const commands = typed ?? onMap;
  const [step, setStep] = useState<number>();
  const played = step ?? 0;
  const goTo = (wanted: number): void => {
    const next = Math.max(0, Math.min(commands.length, wanted));
    setStep(next);
    if (typed) actions.run({ typed: typed.slice(0, next), rolls });
    else actions.replay(start, commands.slice(0, next), seed);
  };
  return (
    <div class="replay">
      <div class="actions">
        <button type="button" aria-disabled={played === 0} onClick={() => goTo(played - 1)}>
          Back
        </button>
        <button type="button" aria-disabled={played === commands.length} onClick={() => goTo(played + 1)}>
          Next
        </button>
        <p class="quiet" aria-live="polite">
          {step !== undefined && `Step ${step} of ${commands.length}${typed ? '' : `, in ${here}`}`}
        </p>
      </div>
      <ol>
        {commands.map((command, index) => (
          <li key={index}>
            <button
              type="button"
              class={index < played ? 'played' : undefined}
              aria-current={index + 1 === played ? 'step' : undefined}
              // Back and Next serve the keyboard, which would otherwise have to pass every command.
              tabIndex={-1}
              onClick={() => goTo(index + 1)}
            >
              {command.trim() === '' ? <i>{command === '' ? 'only Enter' : 'a space'}</i> : command}
            </button>
          </li>
        ))}
      </ol>
    </div>
  );
}
