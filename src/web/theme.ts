/** Makes a game's theme into values for the variables of `shared/theme.css`. No text of the author's is among them. */
import { isDark, mixed, readable } from '../world/colour.js';
import type { Palette, Theme } from '../world/presentation.js';

/** Fonts that systems come with, so that none is fetched. */
const FONT_STACKS: Record<NonNullable<Theme['font']>, string> = {
  serif: 'Charter,"Sitka Text",Georgia,serif',
  sans: 'system-ui,sans-serif',
  mono: 'var(--mono)',
  rounded: 'ui-rounded,"Hiragino Maru Gothic ProN",Quicksand,Comfortaa,"Arial Rounded MT Bold",Calibri,sans-serif',
  typewriter: '"American Typewriter","Nimbus Mono PS","Courier New",monospace',
};

/** The colours that a palette does not give, for a light background and for a dark one. */
const USUAL = [
  { text: '#1f2430', accent: '#1a56b8', good: '#19692f', bad: '#bd1c1c', warn: '#8a5300' },
  { text: '#e8eaf0', accent: '#86b4ff', good: '#74d68f', bad: '#ff9089', warn: '#eebb62' },
] as const;

/** The rules that give a theme to whatever `selector` matches. */
export function themeCss({ colours, dark, font }: Theme = {}, selector = ':root'): string {
  return [
    font && `${selector}{--serif:${FONT_STACKS[font]}}`,
    colours && `${selector}{${declarations(colours)}}`,
    dark && `@media (prefers-color-scheme:dark){${selector}{${declarations(dark)}}}`,
  ].join('');
}

function declarations(palette: Palette): string {
  const paper = palette.background;
  const { text, accent, ...signals } = { ...USUAL[isDark(paper) ? 1 : 0], ...palette };
  // On a middling background, a panel that leant toward the text would leave no colour that can be read on it.
  const shade = (toward: string, share: number): string => {
    const shaded = mixed(paper, toward, share);
    return isDark(shaded) === isDark(paper) ? shaded : paper;
  };
  const [panel, tint] = [shade(text, 0.045), shade(accent, 0.15)];
  const lettering = {
    ink: text,
    quiet: mixed(text, paper, 0.3),
    accent,
    good: signals.good,
    bad: signals.bad,
    warn: signals.warn,
  };
  const colours = [
    ...Object.entries({ paper, panel, tint, line: mixed(paper, text, 0.15), edge: mixed(paper, text, 0.35) }),
    ...Object.entries(lettering).map(([name, colour]) => [name, readable(colour, paper, panel, tint)]),
  ];
  return `color-scheme:${isDark(paper) ? 'dark' : 'light'};${colours.map(([name, colour]) => `--${name}:${colour}`).join(';')}`;
}
