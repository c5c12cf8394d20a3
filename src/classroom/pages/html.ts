/** Builds HTML in which every string is text. Only what `html` itself has made is markup. */
import { escapeMarkup } from '../../world/text.js';
import { STYLE } from './style.js';

/** Markup that is safe to put in a page. */
export interface Html {
  readonly markup: string;
}

/** `false` and `undefined` leave nothing, so that a part can stand behind `&&`. */
export type Part = Html | string | number | false | undefined | readonly Part[];

/** A tag for template literals. The indents of the template itself are dropped. */
export function html(template: TemplateStringsArray, ...parts: readonly Part[]): Html {
  return { markup: template.map((markup, at) => markup.replace(/\n\s*/g, '\n') + markupOf(parts[at])).join('') };
}

function markupOf(part: Part): string {
  if (part === false || part === undefined) return '';
  if (typeof part !== 'object') return escapeMarkup(String(part));
  return 'markup' in part ? part.markup : part.map(markupOf).join('');
}

/** One element. `kind` is its class. */
export function tag(name: string, content: Part, kind?: string): Html {
  return html`<${name}${kind && html` class="${kind}"`}>${content}</${name}>`;
}

/** A bulleted list. */
export function list(items: readonly Part[], kind?: string): Html {
  return tag(
    'ul',
    items.map((item) => tag('li', item)),
    kind,
  );
}

/** A part of a page, under its heading. */
export function section(heading: string, content: Part, kind?: string): Html {
  return tag('section', [tag('h2', heading), content], kind);
}

/** A line in small, quiet type. */
export function aside(content: Part): Html {
  return tag('p', content, 'aside');
}

/** A whole page. The browser itself refuses any script or request in it. */
export function page(title: string, body: Html): string {
  return html`<!doctype html>
    <html lang="en">
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width,initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
    <title>${title}</title>
    <link rel="icon" href="data:,">
    <style>${{ markup: STYLE }}</style>
    ${body}
    </html>
  `.markup;
}
