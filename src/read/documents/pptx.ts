/** Reads the text of PowerPoint slides in the order in which they are shown, and a map that is drawn on one. */
import { embeddedMap } from '../diagram/diagram.js';
import { officeDrawing } from '../diagram/office.js';
import { attribute, descend, elements, numberIn, parseXml, readParts, type XmlElement } from './archive.js';
import { indentOf, PICTURE, tableRow, textBox } from './layout.js';
import { pastLimit, withinLimits } from './limits.js';

const DECK = 'ppt/presentation.xml';
const LINKS = 'ppt/_rels/presentation.xml.rels';
const MAX_SLIDES = 100;
const POINTS_PER_LEVEL = 36;
const UNITS_PER_POINT = 12_700;

/** The lines of a .pptx file. */
export function pptxLines(archive: Uint8Array): string[] {
  const index = readParts(archive, [DECK, LINKS]);
  const links = elements(descend(parseXml(index.get(LINKS) ?? ''), 'Relationships'));
  const targets = new Map(links.map((link) => [attribute(link, 'Id'), attribute(link, 'Target')]));
  // A slide has both `id` and `r:id`, and the tree keeps only the first of two attributes of one name.
  const names = [...(index.get(DECK) ?? '').matchAll(/:sldId [^<>]{0,200}:id="([^"<>]{1,200})"/g)].map(
    ([, id]) => `ppt/${targets.get(id)?.replace(/^\/ppt\//, '')}`,
  );
  if (names.length > MAX_SLIDES) throw pastLimit(`has more than the limit of ${MAX_SLIDES} slides`);
  const parts = readParts(archive, names);
  let listing: string | undefined;
  return withinLimits(
    [...new Set(names)].flatMap((name) => {
      const tree = descend(parseXml(parts.get(name) ?? ''), 'sld', 'cSld', 'spTree');
      if (!tree) return [];
      const map = listing ? undefined : embeddedMap(officeDrawing(tree, paragraphsOf), true);
      listing ??= map;
      // Every slide of a theme may have the same picture, so a map's own slide says nothing of pictures.
      return map ? [...linesIn(tree, 'titles'), ...map.split('\n')] : [...linesIn(tree, 'all'), ''];
    }),
  );
}

/** Titles and bodies come from the top down, and a small shape among arrows is marked as one. */
function linesIn(group: XmlElement, which: 'all' | 'titles', hasArrows = false): string[] {
  const isDrawing = hasArrows || elements(group, 'cxnSp').length > 0;
  const placeholder = (shape: XmlElement) => descend(shape, 'nvSpPr', 'nvPr', 'ph');
  const top = (shape: XmlElement): number =>
    /title/i.test(attribute(placeholder(shape), 'type') ?? '')
      ? -1
      : Math.max(0, numberIn(descend(shape, 'spPr', 'xfrm', 'off') ?? descend(shape, 'xfrm', 'off'), 'y') ?? 0);
  return elements(group)
    .sort((a, b) => top(a) - top(b))
    .flatMap((shape) => {
      const role = placeholder(shape);
      if (/^(?:sldNum|ftr|dt)$/.test(attribute(role, 'type') ?? '')) return [];
      if (role) return paragraphsOf(shape);
      if (which === 'titles') return [];
      if (shape.name === 'pic') return PICTURE;
      if (shape.name === 'grpSp') return linesIn(shape, which, isDrawing);
      if (shape.name === 'sp') return isDrawing ? textBox(paragraphsOf(shape)) : paragraphsOf(shape);
      const rows = elements(descend(shape, 'graphic', 'graphicData', 'tbl'), 'tr');
      return rows.flatMap((row) => tableRow(elements(row, 'tc').map(paragraphsOf)));
    });
}

function paragraphsOf(shape: XmlElement): string[] {
  return elements(descend(shape, 'txBody'), 'p').flatMap((paragraph) => {
    const format = descend(paragraph, 'pPr');
    const measured = ((numberIn(format, 'marL') ?? 0) + (numberIn(format, 'indent') ?? 0)) / UNITS_PER_POINT;
    const indent = indentOf((numberIn(format, 'lvl') ?? 0) * POINTS_PER_LEVEL || measured);
    const runs = elements(paragraph).map((run) =>
      run.name === 'br' ? '\n' : (descend(run, 't')?.children.join('') ?? ''),
    );
    return runs
      .join('')
      .split('\n')
      .map((line) => indent + line);
  });
}
