/**
 * Opens the zip archive that a .docx or .odt file is, unpacking only the parts that are asked for, and
 * reads their XML as a small tree. Names lose their prefix: `w:p` is `p`.
 */
import { type UnzipFileFilter, type Unzipped, unzipSync } from 'fflate';
import { SaxesParser } from 'saxes';
import { InputError } from '../../world/source.js';
import { damaged, MAX_DEPTH, MAX_UNPACKED_BYTES, markupCounter, pastLimit, tooDeep, unpacksPast } from './limits.js';

/** An archive may claim billions of parts. A document has dozens. */
const MAX_PARTS = 10_000;

/** The names of the parts in the archive. */
export function partNames(archive: Uint8Array): string[] {
  const names: string[] = [];
  unzip(archive, ({ name }) => {
    if (names.push(name) > MAX_PARTS) throw pastLimit('has too many parts');
    return false;
  });
  return names;
}

/** The text of each of the `wanted` parts that the archive has. */
export function readParts(archive: Uint8Array, wanted: readonly string[]): Map<string, string> {
  let unpacked = 0;
  const parts = unzip(archive, ({ name, size, originalSize }) => {
    if (!wanted.includes(name)) return false;
    // A part is unpacked into a buffer of the size that it declares, so understating it gains nothing.
    unpacked += Math.max(size, originalSize);
    if (unpacked > MAX_UNPACKED_BYTES) throw unpacksPast(MAX_UNPACKED_BYTES);
    return true;
  });
  return new Map(Object.entries(parts).map(([name, bytes]) => [name, new TextDecoder().decode(bytes)]));
}

function unzip(archive: Uint8Array, filter: UnzipFileFilter): Unzipped {
  try {
    return unzipSync(archive, { filter });
  } catch (error) {
    throw error instanceof InputError ? error : damaged();
  }
}

/** One element, with its text and its elements in order. */
export interface XmlElement {
  readonly name: string;
  readonly attributes: Readonly<Record<string, string>>;
  readonly children: (XmlElement | string)[];
}

/** Settings come first in an element, and are few. Looking no further keeps a huge style from slowing every paragraph. */
const MOST_SETTINGS = 200;

/** An element with no name that holds the document's root. Entities that the document declares are refused. */
export function parseXml(xml: string): XmlElement {
  const top: XmlElement = { name: '', attributes: {}, children: [] };
  const open = [top];
  const parser = new SaxesParser({ xmlns: false, position: false });
  const count = markupCounter();
  let attributes: Record<string, string> = {};
  parser.on('attribute', ({ name, value }) => {
    count();
    attributes[withoutPrefix(name)] ??= value;
  });
  parser.on('opentag', ({ name }) => {
    count();
    const element: XmlElement = { name: withoutPrefix(name), attributes, children: [] };
    attributes = {};
    open.at(-1)?.children.push(element);
    if (open.push(element) > MAX_DEPTH) throw tooDeep();
  });
  parser.on('closetag', () => open.pop());
  parser.on('comment', count);
  parser.on('processinginstruction', count);
  parser.on('text', (text) => open.at(-1)?.children.push(text));
  parser.on('error', () => {
    throw damaged();
  });
  parser.write(xml).close();
  return top;
}

function withoutPrefix(name: string): string {
  return name.slice(name.indexOf(':') + 1);
}

/** The elements directly inside `parent`, or those of them called `name`. */
export function elements(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return parent?.children.filter(isElement(name)) ?? [];
}

function isElement(name?: string): (child: XmlElement | string) => child is XmlElement {
  return (child): child is XmlElement => typeof child !== 'string' && (name === undefined || child.name === name);
}

/** The first element at the end of a path of names. */
export function descend(from: XmlElement | undefined, ...path: readonly string[]): XmlElement | undefined {
  return path.reduce((parent, name) => parent?.children.slice(0, MOST_SETTINGS).find(isElement(name)), from);
}

/** The value of an attribute. */
export function attribute(element: XmlElement | undefined, name: string): string | undefined {
  return element?.attributes[name];
}

/** The number that an attribute starts with. */
export function numberIn(element: XmlElement | undefined, name: string): number | undefined {
  const value = Number.parseFloat(attribute(element, name) ?? '');
  return Number.isFinite(value) ? value : undefined;
}

/** A bare number is in Word's twentieths of a point. */
const POINTS_PER_UNIT = new Map(
  Object.entries({ '': 1 / 20, pt: 1, in: 72, cm: 72 / 2.54, mm: 72 / 25.4, pc: 12, pi: 12, px: 0.75 }),
);

/** The length that an attribute gives, such as `720` or `0.5in`, in points. */
export function pointsIn(element: XmlElement | undefined, name: string): number | undefined {
  const value = numberIn(element, name);
  const unit = POINTS_PER_UNIT.get(/[a-z%]*$/.exec(attribute(element, name)?.slice(-2) ?? '')?.[0] ?? '');
  return value === undefined || unit === undefined ? undefined : value * unit;
}
