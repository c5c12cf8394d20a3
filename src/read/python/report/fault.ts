/** Makes a fault, placed in the source and with its code's usual severity. */
import type { DraftFault } from '../../../world/draft.js';
import { DRAFT_CODES } from '../../../world/finding.js';
import type { Source } from '../source.js';
import type { Span } from '../syntax/tree.js';

/** What a fault says. */
export type Details = Pick<DraftFault, 'message' | 'fix' | 'why'> &
  Partial<Pick<DraftFault, 'severity' | 'label' | 'room' | 'item' | 'exit' | 'blocksEveryWin'>>;

/** A fault at a span. */
export function fault(source: Source, code: keyof typeof DRAFT_CODES, at: Span, details: Details): DraftFault {
  return { code, severity: DRAFT_CODES[code], ...source.position(at), consequences: [], ...details };
}
