/** Arithmetic on colours that are written as `#rrggbb`. */

/** The contrast that WCAG asks of ordinary text. */
export const LEAST_CONTRAST = 4.5;

function channelsOf(colour: string): number[] {
  return [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
}

/** The colour that lies a `share` of the way from one to another. */
export function mixed(from: string, to: string, share: number): string {
  const targets = channelsOf(to);
  const channels = channelsOf(from).map((own, at) => Math.round(own + share * ((targets[at] as number) - own)));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

function luminance(colour: string): number {
  const [red = 0, green = 0, blue = 0] = channelsOf(colour)
    .map((channel) => channel / 255)
    .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** WCAG's ratio: 1 for a colour on itself, and 21 for black on white. */
export function contrast(a: string, b: string): number {
  const levels = [a, b].map((colour) => luminance(colour) + 0.05);
  return Math.max(...levels) / Math.min(...levels);
}

/** Whether white shows better on it than black does. */
export function isDark(colour: string): boolean {
  return contrast(colour, '#ffffff') > contrast(colour, '#000000');
}

/** The colour, made just enough lighter or darker to be read on each of the backgrounds. */
export function readable(colour: string, ...backgrounds: [string, ...string[]]): string {
  const extreme = isDark(backgrounds[0]) ? '#ffffff' : '#000000';
  const shades = Array.from({ length: 50 }, (_, step) => mixed(colour, extreme, step / 50));
  return shades.find((shade) => backgrounds.every((each) => contrast(shade, each) >= LEAST_CONTRAST)) ?? extreme;
}
