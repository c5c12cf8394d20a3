/** Reads the keys that say how a game looks. A colour or a font is never passed on as it was written. */
import { contrast, LEAST_CONTRAST, readable } from '../../world/colour.js';
import { BUTTONS, FONTS, type Image, type Palette, type Presentation, type Theme } from '../../world/presentation.js';
import { readPath } from './files.js';
import { isEmpty, type Node } from './tree.js';
import { defined, type Fields, type Values } from './values.js';

const IMAGE_EXTENSIONS = ['.svg', '.png', '.jpg', '.jpeg', '.gif', '.webp'];

/** The keys of the top level. */
export function readPresentation(values: Values, top: Fields): Presentation {
  return defined({
    author: values.text(top.get('author')),
    markup: values.flag(top.get('markup')),
    theme: readTheme(values, top.get('theme')),
    buttons: values.oneOf(top.get('buttons'), BUTTONS, 'a choice of buttons'),
  });
}

/** The `image` and `alt` of a room or a thing. The file itself is read only when it is needed. */
export function readImage(values: Values, fields: Fields): Image | undefined {
  const [image, alt] = [values.optional(fields.get('image')), values.optional(fields.get('alt'))];
  if (!image)
    return alt && values.report('"alt" goes only with "image"', 'add "image:" with the path of a picture', alt.at);
  const path = readPath(values, image, IMAGE_EXTENSIONS);
  if (alt) return path === undefined ? undefined : { path, alt: alt.text, at: image.at };
  const remedy = 'add "alt:" with a few words on what it shows, or alt: "" if it is only an ornament';
  return values.report('this picture has no "alt" for players who cannot see it', remedy, image.at);
}

function readTheme(values: Values, node: Node | undefined): Theme | undefined {
  if (isEmpty(node)) return undefined;
  const fields = values.fields(node, 'theme');
  return defined({
    colours: readPalette(values, fields),
    dark: readPalette(values, values.fields(fields.get('dark'), 'palette')),
    font: values.oneOf(fields.get('font'), FONTS, 'a font'),
  });
}

function readPalette(values: Values, fields: Fields): Palette | undefined {
  const background = readColour(values, fields.get('background'));
  const [text, accent] = ['text', 'accent'].map((key) => {
    const node = fields.get(key);
    const colour = readColour(values, node);
    if (!node || !colour) return undefined;
    if (!fields.has('background')) values.report(`"${key}" needs a "background" to stand on`, 'add one', node.at);
    const ratio = background ? contrast(colour, background) : LEAST_CONTRAST;
    if (!background || ratio >= LEAST_CONTRAST) return colour;
    const message = `${colour} is hard to read on ${background}: their contrast is ${Math.floor(ratio * 10) / 10} to 1, and text needs ${LEAST_CONTRAST}`;
    return values.report(message, `try "${readable(colour, background)}"`, node.at);
  });
  return background === undefined ? undefined : defined({ background, text, accent });
}

function readColour(values: Values, node: Node | undefined): string | undefined {
  const word = values.optional(node);
  if (!word) return undefined;
  const [, digits] = /^#?((?:[\da-f]{3}){1,2})$/.exec(word.text.toLowerCase()) ?? [];
  if (digits) return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
  return values.report(`"${word.text}" is not a colour`, 'write six hex digits in quotes, such as "#8a3b12"', word.at);
}
