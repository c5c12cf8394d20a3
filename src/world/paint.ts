/** Colour as a function that is handed in, so that code which words things need not know about terminals. */

/** The styles in use. */
export type Style = 'bold' | 'italic' | 'dim' | 'red' | 'green' | 'yellow' | 'blue' | 'magenta' | 'cyan';

/** Returns `text` in a style. */
export type Paint = (style: Style, text: string) => string;

/** Leaves text as it is. */
export const noPaint: Paint = (_style, text) => text;
