/** Files of every kind that are each huge in one way. Each must be read, or refused with a reason, in a few seconds. */
import { brotliCompressSync, constants, deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

const MEGABYTE = 2 ** 20;

const times = (count: number, piece: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => piece(index)).join('');
/** The piece, repeated to just under a size in megabytes. */
const fill = (megabytes: number, piece: string): string => piece.repeat((megabytes * 990_000) / piece.length);

const GAME = 'format: 1\nstart: hall\nrooms: { hall: { enter: [{ do: win }] } }\n';
const MAZE = 'Hero,20,5,5\n';
const ROOM = 'Hall,Rat,5,1,1,0,no\n';
const PYTHON = `rooms = {'Hall': {'North': 'Loft'}, 'Loft': {'South': 'Hall'}}
room = 'Hall'
while True:
    way = input('Which way?')
    if way in rooms[room]:
        room = rooms[room][way]
`;
const DESIGN = `SET room to Hall
WHILE playing
    INPUT direction
    IF room is Hall AND direction is north THEN
        SET room to Loft
    ENDIF
`;

const zip = (parts: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])), { level: 1 });
const docx = (body: string, parts = {}): Uint8Array =>
  zip({ 'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`, ...parts });
const odt = (body: string): Uint8Array =>
  zip({ 'content.xml': `<o:document-content><o:body>${body}</o:body></o:document-content>` });

/** The archive, with its last part said to unpack to 100 bytes. */
function understated(archive: Uint8Array): Buffer {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(100, bytes.lastIndexOf('PK\x01\x02') + 24);
  return bytes;
}

const spaces = (megabytes: number): Buffer => Buffer.alloc(megabytes * MEGABYTE, ' ');
const stream = (keys: string, data: Buffer | string): string =>
  `<<${keys}/Length ${data.length}>>\nstream\n${data.toString('latin1')}\nendstream`;

/** A PDF whose pages all show the first of `streams`. Each may draw the next one as `/Next`. */
export function pdfOfStreams(pageCount: number, ...streams: [keys: string, data: Buffer | string][]): Uint8Array {
  const firstPage = 3 + streams.length;
  const uses = (next: number): string =>
    `/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>/XObject<</Next ${next} 0 R>>>>`;
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Count ${pageCount}/Kids[${times(pageCount, (at) => `${firstPage + at} 0 R `)}]>>`,
    ...streams.map(([keys, data], at) => stream(keys + uses(4 + at), data)),
    ...Array(pageCount).fill(`<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]${uses(4)}/Contents 3 0 R>>`),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R>>\n%%EOF`, 'latin1');
}

function ascii85(data: Buffer): string {
  const padded = Buffer.concat([data, Buffer.alloc(3)]);
  const digits = (word: number): string =>
    times(5, (place) => String.fromCharCode(33 + (Math.floor(word / 85 ** (4 - place)) % 85)));
  return `${times(Math.ceil(data.length / 4), (at) => digits(padded.readUInt32BE(4 * at)))}~>`;
}

/** Each code of LZW names a run one longer than the last. Once its table is full, the longest run is repeated. */
function lzwRun(repeats: number): Buffer {
  const bitsOf = (code: number): string => code.toString(2).padStart(Math.min(12, (code + 1).toString(2).length), '0');
  const bits = `000100000${times(4094 - 258, (at) => bitsOf(258 + at))}${bitsOf(4093).repeat(repeats)}`;
  return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
}

const bomb = (): Buffer => deflateSync(spaces(140));
const WORD = 'BT /F 12 Tf 72 700 Td (word) Tj ET\n';

/** The content of each file, by its name. */
export const OVERSIZED_FILES: Readonly<Record<string, () => string | Uint8Array>> = {
  'flow-list.yaml': () => `${GAME}allow: [${fill(4.8, 'a,')}]`,
  'block-list.yaml': () => `${GAME}allow:\n${fill(5, '- a\n')}`,
  'commas.yaml': () => `${GAME}allow: [${fill(5, ',')}]`,
  'blank-lines.yaml': () => GAME + fill(5, '\n'),
  'comments.yaml': () => GAME + fill(5, '#\n'),
  'documents.yaml': () => GAME + fill(5, '---\n'),
  'errors.yaml': () => GAME + fill(1, ']'),
  'tabs.yaml': () => `${GAME}items:\n${times(100_000, (at) => `\ta${at}: {}\n`)}`,
  'one-long-text.yaml': () => `${GAME}intro: ${fill(5, 'word ')}`,
  'one-long-line-of-spaces.yaml': () => `${GAME}intro: a${fill(5, ' ')}b: [`,
  'long-block.yaml': () => `${GAME}intro: |\n${fill(5, ' a\n')}`,
  'one-line.yaml': () => `${GAME}items: {${times(20_000, (at) => `a${at}: { in: hall, name: b${at} }, `)}}`,
  'unknown-keys.yaml': () => GAME + times(100_000, (at) => `key${at}: a\n`),
  'conditions.yaml': () => `${GAME}everyTurn:\n${fill(5, `- { say: a, if: ${fill(0.02, 'dark or ')}dark }\n`)}`,
  'copied-conditions.yaml': () =>
    `${GAME}everyTurn:\n- &a { say: a, if: ${fill(0.02, 'dark or ')}dark }\n${'- *a\n'.repeat(999)}`,
  'copied-texts.yaml': () => `${GAME}everyTurn:\n- &a { say: ${fill(4, 'word ')} }\n${'- *a\n'.repeat(999)}`,
  'accepted-tags.yaml': () =>
    `${GAME}items:\n${times(20_000, (at) => `  a${at}: { container: true, tags: t, accepts: t }\n`)}`,
  'unknown-rooms.yaml': () => `${GAME}items:\n${times(20_000, (at) => `  a${at}: { in: x, unlocks: y }\n`)}`,
  'set-figures.yaml': () =>
    `${GAME}player: { health: 1 }\neveryTurn:\n- do:\n${'  - set: { speed: 1 }\n'.repeat(130_000)}`,
  'past-the-size.yaml': () => GAME + fill(100, 'é'),
  'blank-lines.csv': () => MAZE + ROOM + fill(250, '\n'),
  'one-long-row.csv': () => MAZE + ROOM + fill(250, ','),
  'long-name.csv': () => `${MAZE}${fill(100, 'a')}${ROOM}`,
  'open-quotes.csv': () => MAZE + ROOM + fill(20, '"a,'),
  'too-many-rooms.csv': () => MAZE + ROOM.repeat(2_000_001),
  'one-word.txt': () => fill(1, 'a'),
  'spaces.txt': () => `${DESIGN}a${fill(1, ' ')}b`,
  'blank-lines.txt': () => DESIGN + fill(1, '\n'),
  'short-lines.txt': () => DESIGN + fill(1, 'a\n'),
  'tests.txt': () => DESIGN + fill(1, 'IF a\n'),
  'loops.txt': () => fill(1, DESIGN),
  'rooms.txt': () =>
    DESIGN +
    times(12_000, (at) => `    IF room is R${at} AND direction is north THEN\n        SET room to R${at + 1}\n`),
  'map-lines.txt': () => times(25_000, (at) => `Room${at}: north to Room${at + 1}\n`) + DESIGN,
  'largest-map.txt': () => times(9900, (at) => `Room${at}: north to Room${at + 1}\n`) + DESIGN,
  'table.txt': () => `| Room | North |\n${times(50_000, (at) => `| R${at} | R${at + 1} |\n`)}${DESIGN}`,
  'story.txt': () => fill(1, 'The player must collect six items before the dragon. ') + DESIGN,
  'past-the-size.txt': () => fill(100, 'é'),
  'statements.py': () => fill(1, 'a=1\n') + PYTHON,
  'blank-lines.py': () => PYTHON + fill(1, '\n'),
  'list.py': () => `a = [${fill(1, '1,')}]\n${PYTHON}`,
  'brackets.py': () => PYTHON + fill(1, '('),
  'errors.py': () => PYTHON + fill(1, 'if = )\n'),
  'errors-on-one-line.py': () => PYTHON + fill(1, 'a $ '),
  'quotes.py': () => PYTHON + fill(1, '"a\n'),
  'branches.py': () => PYTHON + times(20_000, (at) => `    elif way == 'w${at}':\n        print(${at})\n`),
  'rooms.py': () => PYTHON.replace('{', `{${times(25_000, (at) => `'R${at}': {'North': 'R${at + 1}'},\n`)}`),
  'empty-paragraphs.docx': () => docx('<w:p/>'.repeat(2_000_000)),
  'line-breaks.docx': () => docx(`<w:p><w:pPr><w:ind w:left="99999"/></w:pPr>${'<w:br/>'.repeat(400_000)}</w:p>`),
  'attributes.docx': () => docx(`<w:p ${times(1_200_000, (at) => `a${at}="" `)}/>`),
  'nested-blocks.docx': () => docx(`${'<a>'.repeat(190)}${'<w:p/>'.repeat(90_000)}${'</a>'.repeat(190)}`),
  'large-style.docx': () =>
    docx('<w:p><w:pPr><w:pStyle w:val="a"/></w:pPr></w:p>'.repeat(50_000), {
      'word/styles.xml': `<w:styles><w:style w:styleId="a">${'<a/>'.repeat(200_000)}</w:style></w:styles>`,
    }),
  'understated-size.docx': () => understated(docx(' '.repeat(200 * MEGABYTE))),
  'empty-paragraphs.odt': () => odt('<t:p/>'.repeat(2_000_000)),
  'spaces.odt': () => odt(`<t:p>${'<s c="80"/>'.repeat(1_400_000)}</t:p>`),
  'nested-lists.odt': () =>
    odt(`${'<t:list><t:list-item>'.repeat(95)}${'<t:p/>'.repeat(90_000)}${'</t:list-item></t:list>'.repeat(95)}`),
  'empty-paragraphs.rtf': () => `{\\rtf1${fill(20, '\\\n')}}`,
  'indents.rtf': () => `{\\rtf1\\li99999 ${fill(20, 'a\\\n')}}`,
  'groups.rtf': () => `{\\rtf1${fill(20, '{}')}}`,
  'shared-stream.pdf': () => pdfOfStreams(100, ['/Filter/FlateDecode', deflateSync(spaces(16))]),
  'flate.pdf': () => pdfOfStreams(1, ['/Filter/FlateDecode', bomb()]),
  'flate-twice.pdf': () => pdfOfStreams(1, ['/Filter[/FlateDecode/FlateDecode]', deflateSync(bomb())]),
  'ascii85.pdf': () => pdfOfStreams(1, ['/Filter[/ASCII85Decode/FlateDecode]', ascii85(bomb())]),
  'hexadecimal.pdf': () => pdfOfStreams(1, ['/Filter[/AHx/Fl]', bomb().toString('hex')]),
  'run-length.pdf': () =>
    pdfOfStreams(1, ['/Filter[/Fl/RL]', deflateSync(Buffer.alloc(8 * MEGABYTE, '\x81 ', 'latin1'))]),
  'lzw.pdf': () => pdfOfStreams(1, ['/Filter/LZWDecode', lzwRun(100_000)]),
  'brotli.pdf': () =>
    pdfOfStreams(1, [
      '/Filter/BrotliDecode',
      brotliCompressSync(spaces(140), { params: { [constants.BROTLI_PARAM_QUALITY]: 2 } }),
    ]),
  'fax.pdf': () =>
    pdfOfStreams(1, [
      '/Filter/CCITTFaxDecode/DecodeParms<</K -1/Columns 800000/BlackIs1 true>>',
      Buffer.alloc(10_000, 0xff),
    ]),
  'false-picture.pdf': () => pdfOfStreams(1, ['/Subtype/Image/Filter/FlateDecode', bomb()]),
  'words.pdf': () => pdfOfStreams(1, ['/Filter/FlateDecode', deflateSync(fill(30, WORD))]),
  'one-paragraph.pdf': () =>
    pdfOfStreams(100, ['', `BT /F 2 Tf 1390 Tz 2 TL 72 780 Td ${`(${'abcde" fghijk '.repeat(2)})' `.repeat(240)} ET`]),
  'cells.pdf': () =>
    pdfOfStreams(100, [
      '',
      times(99, (at) => `${4 * at} 0 m ${4 * at} 392 l 0 ${4 * at} m 392 ${4 * at} l S\n`) +
        times(990, (at) => `BT /F 2 Tf ${(at % 90) * 4 + 1} ${Math.floor(at / 90) * 4 + 1} Td (a) Tj ET\n`),
    ]),
  'shapes.pdf': () =>
    pdfOfStreams(100, [
      '',
      times(990, (at) => `0 0 m 9 30 l S BT /F 2 Tf ${300 + (at % 3) * 90} ${at % 700} Td (a) Tj ET\n`),
    ]),
  'merged-cells.docx': () =>
    docx(`<w:tr>${'<w:tc><w:tcPr><w:gridSpan w:val="999"/></w:tcPr></w:tc>'.repeat(120_000)}</w:tr>`),
  'repeated-cells.odt': () =>
    odt(`${'<table-row><c number-columns-repeated="99">'.repeat(90)}<p>a</p>${'</c></table-row>'.repeat(90)}`),
  'saved-states.pdf': () => pdfOfStreams(1, ['/Filter/FlateDecode', deflateSync(fill(30, 'q '))]),
  'forms-in-forms.pdf': () =>
    pdfOfStreams(1, ...Array(9).fill(['/Subtype/Form', '/Next Do\n'.repeat(20)]), [
      '/Subtype/Form',
      `${'0 w '.repeat(500)}${WORD}`,
    ]),
  'looks.transcript': () => `# game: dragon\n${fill(8, '> look\n')}`,
  'blank-lines.transcript': () => `# game: dragon\n${fill(8, '\n')}`,
  'comments.transcript': () => `# game: dragon\n${fill(8, '# a: b\n')}`,
  'long-command.transcript': () => `# game: dragon\n> ${fill(8, 'a ')}`,
  'lists.save.json': () => `[${fill(16, '[],')}[]]`,
  'nested.save.json': () => fill(16, '['),
};
