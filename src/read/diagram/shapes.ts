/** Turns the cells of a draw.io page into what a reader sees: shapes with text on them, and arrows. */
import { attribute, descend, elements, numberIn, type XmlElement } from '../documents/archive.js';
import { type Point, pointIn, type Rectangle } from './geometry.js';

/** A box, a piece of text with no frame, a note, or the diamond of a flowchart. */
export interface Shape extends Rectangle {
  readonly kind: 'box' | 'text' | 'note' | 'diamond';
  readonly lines: readonly string[];
}

/** One end of an arrow. */
export interface ArrowEnd {
  /** The shape that it is attached to. */
  readonly shape: Shape | undefined;
  /** Where it lies. Absent when draw.io chooses the place on the shape. */
  readonly point: Point | undefined;
  readonly hasHead: boolean;
}

/** An arrow or a plain line, with the texts that are attached to it. */
export interface Arrow {
  readonly from: ArrowEnd;
  readonly to: ArrowEnd;
  readonly labels: readonly string[];
}

/** All that is on a page. */
export interface Drawing {
  readonly shapes: readonly Shape[];
  readonly arrows: readonly Arrow[];
}

const MAX_GROUP_DEPTH = 20;
const LONGEST_TEXT = 5000;

interface Cell {
  readonly id: string | undefined;
  readonly element: XmlElement;
  readonly geometry: XmlElement | undefined;
  readonly style: ReadonlyMap<string, string>;
  readonly lines: string[];
}

/** Pasting a shape into another's text leaves its markup there, in invisible letters. */
const PASTED_CELLS = /%3CmxGraphModel(?:\S*%3C%2FmxGraphModel%3E|\S*)/g;
const ENTITIES = new Map(Object.entries({ nbsp: ' ', lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" }));
/** Degrees clockwise from the east. */
const TURNS = new Map(Object.entries({ south: 90, west: 180, north: 270 }));

/** What is drawn on a page. */
export function drawingOf(root: XmlElement): Drawing {
  const all = elements(root).map(cellOf);
  const byId = new Map(all.flatMap((cell) => (cell.id === undefined ? [] : [[cell.id, cell] as const])));
  const linked = (cell: Cell, name: string): Cell | undefined => byId.get(attribute(cell.element, name) ?? '');
  const is = (cell: Cell | undefined, kind: string): boolean => attribute(cell?.element, kind) === '1';
  const groupsOf = (cell: Cell, depth = 0): Cell[] => {
    const parent = depth < MAX_GROUP_DEPTH && linked(cell, 'parent');
    return parent ? [parent, ...groupsOf(parent, depth + 1)] : [];
  };
  // What is in a group is placed from the corner of the group.
  const placed = (cell: Cell, point: XmlElement | undefined): Point => {
    const parts = [point, ...groupsOf(cell).map(({ geometry }) => geometry)];
    const sum = (axis: string): number => parts.reduce((total, part) => total + (numberIn(part, axis) ?? 0), 0);
    return { x: sum('x'), y: sum('y') };
  };
  const cells = all.filter((it) => ![it, ...groupsOf(it)].some(({ element }) => attribute(element, 'visible') === '0'));

  const shapes = new Map<Cell | undefined, Shape>();
  const arrows: Arrow[] = [];
  for (const cell of cells.filter((each) => is(each, 'vertex') && !each.style.has('group'))) {
    const { geometry, style, lines } = cell;
    const parent = linked(cell, 'parent');
    const [width = 0, height = 0] = [numberIn(geometry, 'width'), numberIn(geometry, 'height')];
    const shape = { ...placed(cell, geometry), width, height, kind: kindOf(style), lines };
    if (is(parent, 'edge')) parent?.lines.push(...lines);
    else if (/arrow/i.test(style.get('shape') ?? '')) arrows.push(blockArrow(shape, style));
    else shapes.set(cell, shape);
  }
  for (const cell of cells.filter((each) => is(each, 'edge'))) {
    const { style, geometry, lines: labels } = cell;
    const end = (name: string, side: string, hasHead: boolean): ArrowEnd => {
      const shape = shapes.get(linked(cell, name));
      const loose = elements(geometry, 'mxPoint').find((point) => attribute(point, 'as') === `${name}Point`);
      const [across, down] = [Number(style.get(`${side}X`)), Number(style.get(`${side}Y`))];
      if (!shape) return { shape, point: loose && placed(cell, loose), hasHead };
      return { shape, point: Number.isFinite(across + down) ? pointIn(shape, across, down) : undefined, hasHead };
    };
    const from = end('source', 'exit', (style.get('startArrow') ?? 'none') !== 'none');
    const to = end('target', 'entry', style.get('endArrow') !== 'none' && style.get('shape') !== 'link');
    arrows.push({ from, to, labels });
  }
  return { shapes: [...shapes.values()], arrows };
}

/** A cell with a link or data of its own is wrapped in an element that holds its id and its text. */
function cellOf(outer: XmlElement): Cell {
  const element = descend(outer, 'mxCell') ?? outer;
  const settings = (attribute(element, 'style') ?? '').split(';').map((setting) => setting.split('='));
  return {
    id: attribute(outer, 'id'),
    element,
    geometry: descend(element, 'mxGeometry'),
    style: new Map(settings.map(([key = '', value = '']) => [key, value])),
    lines: linesOf(attribute(outer, 'label') ?? attribute(outer, 'value') ?? ''),
  };
}

function linesOf(html: string): string[] {
  const character = (entity: string, name: string): string => {
    const code = Number(name.replace('#', '0'));
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : (ENTITIES.get(name) ?? entity);
  };
  return html
    .replace(/<\/?(?:br|div|p|li|tr|hr|h\d)\b[^<>]*>/gi, '\n')
    .replace(/<\/[^<>]*>|<(?:[biu]|em|strong|span|font|[ou]l|su[bp]|\w+ [^<>=]*=[^<>]*)>/gi, '')
    .replace(PASTED_CELLS, '')
    .slice(0, LONGEST_TEXT)
    .replace(/&(#?\w{1,8});/g, character)
    .split(/[\r\n]/)
    .flatMap((line) => line.replace(/[\s\u200b]+/g, ' ').trim() || []);
}

function kindOf(style: Cell['style']): Shape['kind'] {
  const shape = style.get('shape') ?? '';
  if (style.has('rhombus') || /rhombus|decision/.test(shape)) return 'diamond';
  if (/note|callout/.test(shape)) return 'note';
  const isPainted = (part: string): boolean => (style.get(part) ?? (style.has('text') ? 'none' : '')) !== 'none';
  return isPainted('strokeColor') || isPainted('fillColor') ? 'box' : 'text';
}

/** An arrow from the palette of shapes points east until it is turned, and is attached to nothing. */
function blockArrow(shape: Shape, style: Cell['style']): Arrow {
  const facing = TURNS.get(style.get('direction') ?? '') ?? 0;
  const isUpright = facing % 180 !== 0;
  const flip = style.get(isUpright ? 'flipV' : 'flipH') === '1' ? 180 : 0;
  const angle = ((facing + flip + (Number(style.get('rotation')) || 0)) * Math.PI) / 180;
  const { x, y } = pointIn(shape);
  const end = (sign: number, hasHead: boolean): ArrowEnd => {
    const reach = (sign * (isUpright ? shape.height : shape.width)) / 2;
    return { shape: undefined, point: { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) }, hasHead };
  };
  return { from: end(-1, /double|twoWay/i.test(style.get('shape') ?? '')), to: end(1, true), labels: shape.lines };
}
