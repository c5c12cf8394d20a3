/** What the findings may ask of the panes around them. */
import type { Script } from '../../../check/program/prove.js';
import type { Corrections } from '../../../world/draft.js';
import type { Finding, Guard, MapEdit, Splice } from '../../../world/finding.js';
import type { Position } from '../../../world/source.js';

/** Each of these is what one button does. */
export interface FindingActions {
  /** Points the editor and the map at a finding, and leaves the keyboard where it is. */
  readonly show: (finding: Finding) => void;
  /** Takes the author to a place in the text. */
  readonly edit: (at: Position) => void;
  /** Has the play pane start afresh and play these commands, with any seed unless one is given. */
  readonly replay: (start: string | undefined, commands: readonly string[], seed?: number) => void;
  /** Has the play pane start the Python program afresh, and give it these lines. */
  readonly run: (script: Script) => void;
  /** True in the moment after an edit, when a fix or a conversion would be made from the text before it. */
  readonly isBehind: boolean;
  readonly fix: (edit: MapEdit | Guard | readonly Splice[]) => void;
  readonly convert: () => void;
  /** The corrections as they stand, which the last check may not have seen yet. */
  readonly corrections: Corrections;
  /** Changes the facts that are named. Undefined takes one back. */
  readonly correct: (corrections: Corrections) => void;
}
