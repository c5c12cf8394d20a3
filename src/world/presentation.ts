/** How a game looks to its player. None of it changes a state or a verdict. */
import type { Position } from './source.js';

/** What a game says about its own look. */
export interface Presentation {
  readonly author?: string;
  /** Its prose has `*emphasis*`, `**strong**` and paragraphs. */
  readonly markup?: boolean;
  readonly theme?: Theme;
  /** What a page offers to tap. Default: `all`. */
  readonly buttons?: 'all' | 'plain' | 'none';
}

/** A picture of a room or a thing. */
export interface Image {
  /** Its path from the main file's folder. */
  readonly path: string;
  /** Says what it shows, for a player who cannot see it. */
  readonly alt: string;
  readonly at?: Position;
}

/** Colours, each as `#rrggbb`. Those left out are chosen to suit the background. */
export interface Palette {
  readonly background: string;
  readonly text?: string;
  readonly accent?: string;
}

/** The colours and the font of a page. */
export interface Theme {
  readonly colours?: Palette;
  /** In place of `colours`, for a player who prefers dark pages. */
  readonly dark?: Palette;
  readonly font?: 'serif' | 'sans' | 'mono' | 'rounded' | 'typewriter';
}

/** The values of `buttons`. */
export const BUTTONS = ['all', 'plain', 'none'] as const;

/** The values of a theme's `font`. */
export const FONTS = ['serif', 'sans', 'mono', 'rounded', 'typewriter'] as const;
