/** Gets the pages out of a draw.io file: plain or compressed, or kept inside the PNG or SVG picture that it exports. */
import { Inflate } from 'fflate';
import { type InputError, inputError } from '../../world/source.js';
import { decodeText } from '../decode.js';
import { attribute, descend, elements, parseXml, type XmlElement } from '../documents/archive.js';
import { inMegabytes, MAX_DOCUMENT_BYTES, MAX_UNPACKED_BYTES } from '../documents/limits.js';

const MAX_PAGES = 20;
/** Deflate packs about 1,000 to 1 at most, so a step of this size overshoots the limit by 4 MB at most. */
const INFLATE_STEP = 4096;
const ZLIB_HEADER = 2;
const PNG_HEADER = 8;

/** A template keeps its worked example and its instructions on pages of their own. */
const TEMPLATE_PAGE = /\b(?:example|sample|readme|instructions)\b/i;

const DIAGRAM = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:mxfile|mxGraphModel)\b/;
const SVG = /^\s*(?:<[?!][^>]*>\s*)*<svg\b/;

/** The refusal of a diagram that is past a limit. `what` completes "the diagram…". */
export function pastLimit(what: string): InputError {
  return inputError(`the diagram ${what}`, 'in draw.io, copy the map alone into a new file');
}

/** The `root` element of each of the student's pages, or undefined if the bytes hold no diagram. Throws an `InputError` for a bad one. */
export function diagramPages(bytes: Uint8Array): XmlElement[] | undefined {
  const inflate = inflater();
  try {
    const xml = diagramXml(bytes, inflate);
    if (xml === undefined) return undefined;
    const top = parse(xml);
    const pages = descend(top, 'mxGraphModel') ? [top] : elements(descend(top, 'mxfile'), 'diagram');
    if (pages.length > MAX_PAGES) throw pastLimit(`has more than the limit of ${MAX_PAGES} pages`);
    const own = pages.filter((page) => pages.length === 1 || !TEMPLATE_PAGE.test(attribute(page, 'name') ?? ''));
    return own.flatMap((page) => descend(unpacked(page, inflate), 'mxGraphModel', 'root') ?? []);
  } catch (error) {
    // The parser words its refusals for a word processor's file.
    const [, what] = /^the (?:document|diagram) (.*\blimit\b[^(]*) \(/.exec((error as Error).message) ?? [];
    throw what ? pastLimit(what) : inputError('the diagram is damaged', 'open it in draw.io, and save a new copy');
  }
}

type Inflater = (packed: Uint8Array) => string;

function diagramXml(bytes: Uint8Array, inflate: Inflater): string | undefined {
  // Zeros are dropped so that UTF-16 is recognised too.
  const start = latin1(bytes.subarray(0, 1024)).replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)|\0/g, '');
  const isPng = start.startsWith('\x89PNG');
  if (!isPng && !DIAGRAM.test(start) && !SVG.test(start)) return undefined;
  if (bytes.length > MAX_DOCUMENT_BYTES) {
    if (!DIAGRAM.test(start)) return undefined;
    throw pastLimit(`is larger than the limit of ${inMegabytes(MAX_DOCUMENT_BYTES)}`);
  }
  if (DIAGRAM.test(start)) return decodeText(bytes);
  const kept = isPng ? keptInPng(bytes, inflate) : keptInSvg(decodeText(bytes));
  const xml = kept?.startsWith('%') ? decodeURIComponent(kept) : kept;
  return xml !== undefined && DIAGRAM.test(xml) ? xml : undefined;
}

/** A PNG is a row of chunks, each with its length, its type, its data and a checksum. */
function keptInPng(bytes: Uint8Array, inflate: Inflater): string | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = PNG_HEADER; at + 8 <= bytes.length; at += view.getUint32(at) + 12) {
    const chunk = bytes.subarray(at + 4, at + 8 + view.getUint32(at));
    const [head, type] = /^(tEXt|zTXt)(?:mxfile|mxGraphModel)\0/.exec(latin1(chunk.subarray(0, 20))) ?? [];
    if (!head) continue;
    if (type === 'tEXt') return new TextDecoder().decode(chunk.subarray(head.length));
    // The desktop program has written this with and without a zlib header, and with + for a space.
    const packed = chunk.subarray(head.length + 1);
    const text = inflate(packed[0] === 0x78 ? packed.subarray(ZLIB_HEADER) : packed);
    return text.startsWith('%') ? text.replaceAll('+', ' ') : text;
  }
  return undefined;
}

function keptInSvg(svg: string): string | undefined {
  const content = /\scontent=(?:"[^"]*"|'[^']*')/.exec(svg)?.[0];
  return content && attribute(descend(parseXml(`<svg${content}/>`), 'svg'), 'content');
}

/** A compressed page is its XML, escaped as in a URL, deflated, and written in base 64. */
function unpacked(page: XmlElement, inflate: Inflater): XmlElement {
  const packed = page.children.filter((child) => typeof child === 'string').join('');
  if (elements(page).length > 0 || packed.trim() === '') return page;
  const binary = atob(packed);
  const xml = inflate(new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at)));
  return parse(xml.startsWith('%') ? decodeURIComponent(xml) : xml);
}

function parse(xml: string): XmlElement {
  return parseXml(xml.trim());
}

/** Unpacks streams, and refuses to go on once they add up to more than the limit. */
function inflater(): Inflater {
  let total = 0;
  return (packed) => {
    const decoder = new TextDecoder();
    let text = '';
    const stream = new Inflate((piece, isLast) => {
      total += piece.length;
      if (total > MAX_UNPACKED_BYTES)
        throw pastLimit(`unpacks to more than the limit of ${inMegabytes(MAX_UNPACKED_BYTES)}`);
      text += decoder.decode(piece, { stream: !isLast });
    });
    for (let at = 0; at < packed.length; at += INFLATE_STEP) {
      stream.push(packed.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= packed.length);
    }
    return text;
  };
}

function latin1(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes);
}
