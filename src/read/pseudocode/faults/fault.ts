/** Makes the findings about a design. One that the reader is unsure of is a warning, and asks instead of telling. */
import type { DraftFault } from '../../../world/draft.js';
import { DRAFT_CODES, type FindingCode, GAME_CODES } from '../../../world/finding.js';
import type { Line } from '../parse/lines.js';

const SEVERITIES = { ...GAME_CODES, ...DRAFT_CODES };

/** What is said of a fault. A `message` that ends in a question mark makes it no more than a warning. */
export type Wording = Pick<DraftFault, 'message' | 'label' | 'room' | 'exit' | 'item' | 'blocksEveryWin'> &
  Required<Pick<DraftFault, 'fix' | 'why'>> & { readonly severity?: 'note' };

/** A fault on a line. */
export function fault(code: FindingCode, { at }: Line, wording: Wording): DraftFault {
  const severity = wording.message.endsWith('?') ? 'warning' : SEVERITIES[code];
  return { code, severity, ...at, ...wording, consequences: [] };
}
