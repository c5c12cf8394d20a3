/** What was understood of a draft, and the facts that its author can put right. */
import type { JSX } from 'preact';
import type { Corrections } from '../../../world/draft.js';
import { capitalised, countOf } from '../../../world/text.js';
import type { DraftSubject } from '../workers/analysis.js';
import type { FindingActions } from './actions.js';

type Fact = keyof Corrections;

const LABELS: Record<Fact, string> = {
  start: 'Start room',
  villain: 'Villain’s room',
  needed: 'Items needed',
  winLine: 'Win line',
};

interface Props {
  readonly draft: DraftSubject;
  readonly actions: FindingActions;
}

/** The main facts in a line. Under it are the whole reading, and a field for each fact that can be corrected. */
export function Understood({ draft, actions: { corrections, correct } }: Props): JSX.Element {
  const { rows, rooms, assumed, lapsed, endings } = draft;
  const takeBack = (fact: Fact): JSX.Element => (
    <button
      type="button"
      aria-label={`Take back my correction: ${LABELS[fact]}`}
      onClick={({ currentTarget }) => {
        currentTarget.closest('.understood')?.querySelector('summary')?.focus();
        correct({ [fact]: undefined });
      }}
    >
      Take back
    </button>
  );
  const field = (fact: Fact, control: JSX.Element): JSX.Element => (
    <div class="actions">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is passed in */}
      <label>
        {LABELS[fact]}
        {control}
      </label>
      {corrections[fact] !== undefined && !lapsed.some((each) => each === fact) && takeBack(fact)}
    </div>
  );
  const roomField = (fact: 'start' | 'villain'): JSX.Element => {
    const value = rooms.find((room) => room === corrections[fact]) ?? assumed[fact] ?? '';
    return field(
      fact,
      <select value={value} onChange={(event) => correct({ [fact]: event.currentTarget.value || undefined })}>
        {[...new Set([...(rooms.includes(value) ? [] : [value]), ...rooms])].map((room) => (
          <option key={room} value={room}>
            {room || 'not found'}
          </option>
        ))}
      </select>,
    );
  };
  const numberField = (fact: 'needed' | 'winLine', min: number, found: number | null | undefined): JSX.Element =>
    field(
      fact,
      <input
        type="number"
        min={min}
        max={10_000}
        value={corrections[fact] ?? found ?? ''}
        onChange={({ currentTarget: { valueAsNumber, validity } }) =>
          validity.valid && correct({ [fact]: Number.isNaN(valueAsNumber) ? undefined : valueAsNumber })
        }
      />,
    );
  return (
    <div class="card understood">
      <div aria-live="polite">
        {lapsed
          .filter((fact) => corrections[fact] !== undefined)
          .map((fact) => (
            <div key={fact} class="banner">
              <p>
                You told me that the {LABELS[fact].toLowerCase()} is “{corrections[fact]}”. The draft has no such room,
                so that correction has lapsed.
              </p>
              {takeBack(fact)}
            </div>
          ))}
      </div>
      <details>
        <summary>
          What I understood <span class="quiet">{gistOf(draft)}</span>
        </summary>
        {(rooms.length > 0 || endings) && (
          <fieldset class="corrections">
            <legend class="caption">If I misread it, correct me</legend>
            {rooms.length > 0 && [roomField('start'), roomField('villain'), numberField('needed', 0, assumed.needed)]}
            {endings && numberField('winLine', 1, endings.find(({ kind }) => kind === 'win')?.line)}
          </fieldset>
        )}
        <dl>
          {rows.map(([heading, lines]) => (
            <div key={heading}>
              <dt>{capitalised(heading)}</dt>
              <dd>{lines.join('\n')}</dd>
            </div>
          ))}
        </dl>
      </details>
    </div>
  );
}

function gistOf({ rooms, endings = [], assumed: { start, villain, needed } }: DraftSubject): string {
  return [
    rooms.length > 0 ? countOf(rooms.length, 'room') : 'no map',
    start !== null && `start in ${start}`,
    villain !== null && `villain in ${villain}`,
    needed !== null && `${countOf(needed, 'item')} needed`,
    endings.length > 0 && countOf(endings.length, 'ending'),
  ]
    .filter(Boolean)
    .join(' · ');
}
