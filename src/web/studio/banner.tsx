/** A message that asks for attention, with what can be done about it. */
import type { JSX } from 'preact';

interface Props {
  readonly text: string;
  readonly actions: readonly (readonly [label: string, act: () => void])[];
}

/** The message and its buttons. */
export function Banner({ text, actions }: Props): JSX.Element {
  return (
    <div class="banner">
      <p>{text}</p>
      {actions.map(([label, act]) => (
        <button key={label} type="button" onClick={act}>
          {label}
        </button>
      ))}
    </div>
  );
}
