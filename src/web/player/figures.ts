/** The variables that a game keeps in view, such as health and score. */
import type { Session } from '../../engine/session.js';
import { variableText } from '../../television/adventure-wording.js';
import type { Variable } from '../../world/world.js';
import { element } from '../shared/element.js';
import { showGauge } from '../shared/gauge.js';

/** One element for each variable. Health also gets a bar. */
export function figuresOf({ game, language, status }: Session): HTMLElement[] {
  return status.variables.map((shown) =>
    element(
      'span',
      {},
      variableText(language, shown),
      healthBar(game.catalogue.variables.get(shown.id), Number(shown.value)),
    ),
  );
}

function healthBar(variable: Variable | undefined, value: number): HTMLElement | undefined {
  if (variable?.id !== 'health' || variable.kind !== 'number') return undefined;
  // A bound far above the start is only a limit. Against it, a hero in full health would look near death.
  const full = variable.max <= 2 * variable.start ? variable.max : Math.max(variable.start, value);
  return showGauge(element('span'), value, full);
}
