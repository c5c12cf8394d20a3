/** Quotes labels for Mermaid and for Graphviz's DOT, so that an author's words stay words. */
import { oneLine } from './measure.js';

/** Lines as one Mermaid label. Mermaid reads HTML, Markdown and icon names in labels, so most punctuation goes by number. */
export function mermaidLabel(lines: readonly string[]): string {
  const escaped = lines.map((line) =>
    oneLine(line).replace(/["#$%&*:;<>@[\\\]^_`{|}~°¶]|^[-+=]|(?<=^\d+)[.)]/g, (each) => `#${each.charCodeAt(0)};`),
  );
  return `"${escaped.join('<br>') || ' '}"`;
}

/**
 * The lines that open a Mermaid flowchart. Labels are wrapped already, so Mermaid is given room.
 * The title is for screen readers; it cannot take numbered characters, so markup is left out of it.
 */
export function mermaidHeader(title: string): string[] {
  const settings = ['---', 'config:', '  flowchart: { wrappingWidth: 700 }', '---'];
  return [...settings, 'flowchart TD', `  accTitle: ${oneLine(title.replace(/[<>&#%;"]/g, ' '))}`];
}

/** Lines as one DOT string. Graphviz reads backslash escapes and HTML entities even in a plain label. */
export function dotLabel(lines: readonly string[]): string {
  return `"${lines.map((line) => oneLine(line).replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;')).join('\\n')}"`;
}
