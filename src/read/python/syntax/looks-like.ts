/** Tells real Python, even with a slip in it, from pseudocode that merely looks like code. */
import { Source } from '../source.js';
import { parsePython } from './parse.js';
import { expressionsOf, type Statement, statementsIn } from './tree.js';

/** The start of a file is enough to tell by. */
const SAMPLE_LENGTH = 40_000;

/** Whether a text with no telling file name is Python: nearly all of it parses, and some of it does something. */
export function looksLikePython(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const { body, slips, unread } = parsePython(sample);
  const statements = statementsIn(body);
  const code = statements.filter(isCode);
  const source = new Source(sample);
  const flawed = new Set([...slips, ...unread].map((span) => source.line(span))).size;
  const idle = statements.filter(
    (statement) => statement.kind === 'declare' || (statement.kind === 'expression' && statement.value.kind === 'name'),
  ).length;
  const hasDict = code.some((statement) =>
    expressionsOf(statement).some((part) => part.kind === 'dict' && part.pairs.length > 1),
  );
  return code.length > 0 && flawed + idle <= Math.max(hasDict ? 1 : 0, (code.length + 1) / 5);
}

function isCode(statement: Statement): boolean {
  if (statement.kind === 'expression') return statement.value.kind === 'call';
  return !['unread', 'declare', 'block'].includes(statement.kind);
}
