/** A message that asks for attention, with what can be done about it. */
import { structuredPatch } from 'diff';
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';

/** Past this many changed lines, a difference is slow to find and of no use to a reader. */
const MOST_LINES = 400;

/** A button. */
export type Action = readonly [label: string, act: () => void];

interface Props {
  readonly text: string;
  readonly actions: readonly Action[];
  readonly children?: ComponentChildren;
}

/** The message and its buttons. */
export function Banner({ text, actions, children }: Props): JSX.Element {
  return (
    <div class="banner">
      <p>{text}</p>
      <div class="actions">
        {actions.map(([label, act]) => (
          <button key={label} type="button" onClick={act}>
            {label}
          </button>
        ))}
      </div>
      {children}
    </div>
  );
}

interface DifferenceProps {
  readonly before: string;
  readonly after: string;
  /** Says what the signs mean. */
  readonly summary: string;
  readonly isOpen?: boolean;
}

/** The lines in which two texts differ, for a banner to hold. */
export function Difference({ before, after, summary, isOpen }: DifferenceProps): JSX.Element {
  const lines = useMemo(() => {
    const patch = structuredPatch('', '', `${before}\n`, `${after}\n`, '', '', {
      context: 0,
      maxEditLength: MOST_LINES,
    });
    return patch?.hunks.flatMap(({ newStart, lines }) => [`Line ${newStart}`, ...lines]);
  }, [before, after]);
  return (
    <details class="difference" open={isOpen ?? false} aria-live="off">
      <summary>{summary}</summary>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <pre tabIndex={0}>
        {(lines ?? ['Too many lines differ to show.']).map((line, index) => (
          <div key={index} data-sign={line[0]}>
            {line}
          </div>
        ))}
      </pre>
    </details>
  );
}
