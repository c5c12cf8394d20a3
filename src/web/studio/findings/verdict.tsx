/** The answer in a line or two, which screen readers read out when it changes. */
import type { JSX } from 'preact';
import { tally } from '../../../check/report.js';
import { countOf } from '../../../world/text.js';
import type { Check } from '../checker.js';

interface VerdictText {
  readonly tone: 'good' | 'bad' | 'unsure';
  readonly headline: string;
  readonly detail: string;
}

const SIGNS = { good: '✓', bad: '!', unsure: '…' };

/** The verdict on the text, or how its check stands. */
export function Verdict({ check }: { check: Check }): JSX.Element {
  const { tone, headline, detail } = wordingOf(check);
  return (
    <div class={`verdict ${tone}`} role="status">
      <span class="sign" aria-hidden="true">
        {SIGNS[tone]}
      </span>
      <div>
        <b>{headline}</b> <p>{detail}</p>
      </div>
    </div>
  );
}

function wordingOf({ phase, analysis }: Check): VerdictText {
  const unsure = (headline: string, detail = ''): VerdictText => ({ tone: 'unsure', headline, detail });
  if (phase === 'slow') {
    const [win] = analysis?.report?.winnable ? analysis.report.walkthroughs : [];
    const known = win ? `It can be won in ${countOf(win.commands.length, 'command')}. ` : '';
    return unsure(
      'Trying every play…',
      `${known}There are a great many plays, and more holes may turn up. You can go on typing.`,
    );
  }
  if (phase === 'stopped') return unsure('The check was cancelled', 'It starts again at your next edit.');
  if (!analysis || (phase === 'waiting' && analysis.report?.gaveUp)) return unsure('Checking…');
  if (analysis.problems) return { tone: 'bad', headline: 'This cannot be read yet', detail: '' };
  const { verdict, findings, summary: detail } = analysis.report;
  const counts = tally(findings);
  const withCounts = counts && `, with ${counts}`;
  if (verdict === 'sound') return { tone: 'good', headline: `It is sound${withCounts}`, detail };
  if (verdict === 'has-holes') return { tone: 'bad', headline: `It has holes: ${counts}`, detail };
  return unsure(`It is undecided${withCounts}`, detail);
}
