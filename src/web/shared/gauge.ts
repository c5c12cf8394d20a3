/** A health bar. The figure always stands beside it as text, so the bar itself is only decoration. */

const LOW_SHARE = 0.25;

/** Makes `bar` show `value` out of `full`, and returns it. */
export function showGauge(bar: HTMLElement, value: number, full: number): HTMLElement {
  const share = full > 0 ? Math.max(0, value / full) : 0;
  bar.className = share <= LOW_SHARE ? 'gauge low' : 'gauge';
  bar.style.setProperty('--share', String(share));
  return bar;
}
