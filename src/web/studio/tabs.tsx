/** Chooses among the studio's three columns, in a window too narrow for all of them. */
import type { JSX } from 'preact';
import type { Analysis } from './workers/analysis.js';

const TABS = ['Write', 'Check', 'Play'] as const;

/** A column: the editor; the map and the findings; or the play pane. `Map` is the map alone, in any window. */
export type Tab = (typeof TABS)[number] | 'Map';

interface Props {
  readonly tab: Tab;
  readonly analysis: Analysis | undefined;
  readonly onTab: (tab: Tab) => void;
}

/** The three buttons. The count of findings stays in view while the author writes. */
export function Tabs({ tab, analysis, onTab }: Props): JSX.Element {
  const count = (analysis?.problems ?? analysis?.report.findings)?.length ?? 0;
  return (
    <nav class="tabs" aria-label="Panes">
      {TABS.map((each) => (
        <button key={each} type="button" data-tab={each} aria-pressed={each === tab} onClick={() => onTab(each)}>
          {each} {each === 'Check' && count > 0 && <span class="count">{count}</span>}
        </button>
      ))}
    </nav>
  );
}
