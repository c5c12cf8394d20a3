/** Writes draw.io files, in each of the forms in which that program saves them. */
import { deflateSync, strToU8, zlibSync } from 'fflate';
import { escapeMarkup } from '../src/world/text.js';

const quoted = (text) => `"${escapeMarkup(text).replaceAll('\n', '&#xa;')}"`;

/** A shape. Its text is its id too, up to the first mark that is no letter, digit or space. */
export function box(text, x, y, { style = 'rounded=1', width = 100, height = 60, parent = '1', id } = {}) {
  const geometry = `<mxGeometry x="${x}" y="${y}" width="${width}" height="${height}" as="geometry"/>`;
  const name = id ?? /^[\w ]*/.exec(text)[0].trim();
  return `<mxCell id="${name}" value=${quoted(text)} style="${style}" vertex="1" parent="${parent}">${geometry}</mxCell>`;
}

/** An arrow. Each end is the id of a shape, or a point. */
export function arrow(from, to, label = '', { style = '', parent = '1' } = {}) {
  const ends = Object.entries({ source: from, target: to });
  const ids = ends.map(([name, end]) => (Array.isArray(end) ? '' : ` ${name}="${end}"`)).join('');
  const points = ends.map(([name, end]) =>
    Array.isArray(end) ? `<mxPoint x="${end[0]}" y="${end[1]}" as="${name}Point"/>` : '',
  );
  const geometry = `<mxGeometry relative="1" as="geometry">${points.join('')}</mxGeometry>`;
  return `<mxCell id="${from}>${to}" value=${quoted(label)} style="${style}" edge="1" parent="${parent}"${ids}>${geometry}</mxCell>`;
}

/** An arrow with two heads. */
export const both = (from, to, label) => arrow(from, to, label, { style: 'startArrow=classic' });

const model = (cells) =>
  `<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>${cells.join('')}</root></mxGraphModel>`;

/** A file with a page for each entry of `pages`, or with one page for a list of cells. */
export function drawio(pages, pack = (xml) => xml) {
  const named = Object.entries(Array.isArray(pages) ? { Map: pages } : pages);
  return `<mxfile>${named.map(([name, cells]) => `<diagram name="${name}">${pack(model(cells))}</diagram>`).join('')}</mxfile>`;
}

/** A page as older versions save it. */
export const compressed = (xml) => Buffer.from(deflateSync(strToU8(encodeURIComponent(xml)))).toString('base64');

/** A PNG that keeps a diagram. Its picture and its checksums are left out. */
export function png(xml, type = 'tEXt') {
  const text = strToU8(encodeURIComponent(xml));
  const data = Buffer.concat(
    type === 'tEXt' ? [strToU8('mxfile\0'), text] : [strToU8('mxGraphModel\0\0'), zlibSync(text)],
  );
  const chunk = (name, bytes) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(bytes.length);
    return Buffer.concat([length, strToU8(name), bytes, Buffer.alloc(4)]);
  };
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), chunk('IHDR', Buffer.alloc(13)), chunk(type, data)]);
}

/** An SVG picture that keeps a diagram. */
export const svg = (xml) =>
  `<?xml version="1.0"?>\n<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">\n<svg content=${quoted(xml)}><g/></svg>`;

/** A map on which nothing has to be guessed. */
export const HARBOUR = [
  box('Shed\nItem: Rope', 0, 0),
  box('Reef\nVillain: Eel', 200, 0),
  box('Pier (start)', 0, 150),
  both('Pier', 'Shed', 'North / South'),
  both('Shed', 'Reef', 'East'),
];
