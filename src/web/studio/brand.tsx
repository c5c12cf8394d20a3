/** The product's name, with its mark: two rooms and the exit between them. */
import type { JSX } from 'preact';

/** The mark and the name. */
export function Brand(): JSX.Element {
  return (
    <>
      <svg viewBox="0 0 24 24" width="24" height="24" aria-hidden="true" fill="none" stroke="currentColor">
        <rect x="2" y="3" width="9" height="8" rx="2" stroke-width="2" />
        <rect x="13" y="13" width="9" height="8" rx="2" stroke-width="2" fill="currentColor" />
        <path d="M11 7h4.5a2 2 0 0 1 2 2v4" stroke-width="2" />
      </svg>
      <span>Roomwright</span>
    </>
  );
}
