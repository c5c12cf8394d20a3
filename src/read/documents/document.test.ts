import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { OVERSIZED_FILES, pdfOfStreams } from '../../../bench/oversized-files.js';
import { docx, latin1, odt, paragraph, pdf, run, zip } from '../../../test/documents.js';
import { InputError } from '../../world/source.js';
import { documentText } from './document.js';

const linesOf = async (bytes) => (await documentText(bytes)).trimEnd().split('\n');
const refusal = (bytes, name) =>
  documentText(bytes, name).catch((error) => error instanceof InputError && error.message);

function stopTheClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
}

afterEach(() => vi.restoreAllMocks());

test('plain text is no document, whatever the file is called', async () => {
  expect(await documentText(strToU8('PKs roam the halls'), 'design.docx')).toBeUndefined();
  expect(await documentText(new Uint8Array())).toBeUndefined();
});

describe('a Word document', () => {
  test('keeps its indents, tabs and soft breaks', async () => {
    const body = `<w:p><w:pPr><w:ind w:left="720" w:firstLine="720"/><w:tabs><w:tab/></w:tabs></w:pPr>
      ${run('IF a &lt; b')}<w:r><w:br/><w:tab/><w:t>go </w:t><w:sym w:char="F0E0"/></w:r></w:p>`;
    expect(await linesOf(docx(body))).toEqual(['        IF a < b', '        go →']);
  });

  test('takes an indent from a style, even one that is based on itself', async () => {
    const styles = `<w:styles><w:style w:styleId="Code"><w:basedOn w:val="Base"/></w:style>
      <w:style w:styleId="Base"><w:basedOn w:val="Code"/><w:pPr><w:ind w:left="720"/></w:pPr></w:style></w:styles>`;
    const body = paragraph('a') + paragraph('b', '<w:pStyle w:val="Code"/>');
    expect(await linesOf(docx(body, { 'word/styles.xml': styles }))).toEqual(['a', '    b']);
  });

  test('shows its automatic numbers, starting each inner list afresh', async () => {
    const level = (format, text, left) =>
      `<w:lvl><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/><w:pPr><w:ind w:left="${left}"/></w:pPr></w:lvl>`;
    const levels = level('decimal', '%1.', 0) + level('lowerLetter', '%2)', 720) + level('bullet', 'o', 1440);
    const numbering = `<w:numbering><w:abstractNum w:abstractNumId="7">${levels}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="7"/></w:num></w:numbering>`;
    const body = [0, 1, 1, 2, 0, 1]
      .map((depth) => paragraph('x', `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="1"/></w:numPr>`))
      .join('');
    const lines = await linesOf(docx(body, { 'word/numbering.xml': numbering }));
    expect(lines).toEqual(['1. x', '    a) x', '    b) x', '        • x', '2. x', '    a) x']);
  });

  test('gives a row of short cells as one line, and a cell that holds a passage as its lines', async () => {
    const row = (...cells) =>
      `<w:tr>${cells.map((cell) => `<w:tc>${cell.map((it) => paragraph(it)).join('')}</w:tc>`).join('')}</w:tr>`;
    const table = `<w:tbl>${row(['Hall'], [''], ['north: Loft', 'east: Yard'])}${row(['Move'], [...'abcde'])}</w:tbl>`;
    expect(await linesOf(docx(table))).toEqual(['| Hall |  | north: Loft; east: Yard |', 'Move', ...'abcde']);
  });

  test('reads a text box once, and marks small shapes and pictures', async () => {
    const box = (lines) => `<w:txbxContent>${lines.map((line) => paragraph(line)).join('')}</w:txbxContent>`;
    const drawing = (inner) => `<w:p><mc:Choice>${inner}</mc:Choice><mc:Fallback>${inner}</mc:Fallback></w:p>`;
    const body = drawing(box(['Hall', 'lamp'])) + drawing(box([...'abcde'])) + drawing('<a:blip/>');
    expect(await linesOf(docx(body))).toEqual(['▢ Hall lamp', ...'abcde', '[picture]']);
  });

  test('joins paragraphs whose mark is deleted or hidden, with the indent of the first that shows', async () => {
    const indent = (twips) => `<w:ind w:left="${twips}"/>`;
    const body = [
      paragraph('', `${indent(2160)}<w:rPr><w:del/></w:rPr>`),
      paragraph('a ', `${indent(720)}<w:rPr><w:del/></w:rPr>`),
      paragraph('b ', '<w:rPr><w:vanish/></w:rPr>'),
      paragraph('c', indent(1440)),
      paragraph('d'),
    ];
    expect(await linesOf(docx(body.join('')))).toEqual(['    a b c', 'd']);
  });

  test('leaves out text that is hidden by itself or by a style, unless it is shown again', async () => {
    const styles = `<w:styles><w:style w:styleId="Hint"><w:rPr><w:vanish/></w:rPr></w:style>
      <w:style w:styleId="Note"><w:basedOn w:val="Hint"/></w:style></w:styles>`;
    const marked = (text, properties) => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
    const runs = marked('a', '<w:vanish/>') + marked('b', '<w:rStyle w:val="Note"/>') + run('c');
    const shown = marked('e', '<w:rStyle w:val="Hint"/><w:vanish w:val="false"/>');
    const body = `${paragraph('d', '<w:pStyle w:val="Note"/>')}<w:p>${runs}${shown}</w:p>`;
    expect(await linesOf(docx(body, { 'word/styles.xml': styles }))).toEqual(['ce']);
  });

  test.each(['720', '36pt', '0.5in', '1.27cm', '12.7mm', '3pc'])(
    'has an indent of %s as four spaces',
    async (length) => {
      expect(await linesOf(docx(paragraph('a', `<w:ind w:start="${length}"/>`)))).toEqual(['    a']);
    },
  );

  test('keeps the columns of a row with merged or missing cells', async () => {
    const row = `<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>
      <w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>${paragraph('a')}</w:tc><w:tc>${paragraph('b')}</w:tc></w:tr>`;
    expect(await linesOf(docx(row))).toEqual(['|  | a |  | b |']);
  });

  test('reads as if every tracked change were accepted', async () => {
    const changed = `<w:p>${run('go ')}<w:del><w:r><w:delText>west</w:delText></w:r></w:del><w:ins>${run('east')}</w:ins></w:p>`;
    const removed = `<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:moveFrom>${run('old')}</w:moveFrom></w:p>`;
    expect(await linesOf(docx(changed + removed + paragraph('end')))).toEqual(['go east', 'end']);
  });
});

test('an OpenDocument file keeps its indents, spaces, lists and tables', async () => {
  const styles = '<s:style s:name="P1"><s:paragraph-properties fo:margin-left="1.27cm"/></s:style>';
  const body = `<t:h>Move</t:h><t:p t:style-name="P1">IF<t:s t:c="2"/>x<t:line-break/><t:tab/>y<o:annotation><t:p>no</t:p></o:annotation></t:p>
    <t:list><t:list-item><t:p>step</t:p></t:list-item></t:list>
    <t:table><t:table-row><t:table-cell><t:p>a</t:p></t:table-cell><t:table-cell><t:p>b</t:p></t:table-cell></t:table-row></t:table>`;
  expect(await linesOf(odt(body, styles))).toEqual(['Move', '    IF  x', '        y', '    step', '| a | b |']);
});

test('an OpenDocument file inherits from named styles, hides what they hide, and numbers its lists', async () => {
  const named = `<s:style s:name="Code"><s:paragraph-properties fo:margin-left="0.5in"/></s:style>
    <s:style s:name="Hint"><s:text-properties t:display="none"/></s:style>
    <t:list-style s:name="Steps"><t:list-level-style-number s:num-format="a" s:num-suffix=")"/></t:list-style>`;
  const item = '<t:list-item><t:p>x</t:p></t:list-item>';
  const body = `<t:p t:style-name="P1">a<t:span t:style-name="Hint">b</t:span></t:p><t:p t:style-name="Hint">c</t:p>
    <t:list t:style-name="Steps">${item}</t:list><t:list t:style-name="Steps" t:continue-numbering="true">${item}</t:list>`;
  const bytes = odt(body, '<s:style s:name="P1" s:parent-style-name="Code"/>', named);
  expect(await linesOf(bytes)).toEqual(['    a', '    a) x', '    b) x']);
});

test('a Rich Text file has the same rows as any other, and no hidden text', async () => {
  const rtf = String.raw`{\rtf1\headery720 a{\v b}\v c\v0 d\par\intbl e\par f\cell\cell g\cell\row\pard h}`;
  expect(await linesOf(latin1(rtf))).toEqual(['ad', '| e; f |  | g |', 'h']);
});

test('a Rich Text file keeps its indents and its special characters, and drops its settings', async () => {
  const rtf = String.raw`{\rtf1{\fonttbl{\f0 Arial;}}{\*\generator x;}\pard IF \'93go\'94\par\li720 {\b caf\u233?} \{a\}\par\pard\tab END}`;
  expect(await linesOf(latin1(rtf))).toEqual(['IF “go”', '    café {a}', '    END']);
});

describe('a PDF', () => {
  test('gets its indents back and loses its page numbers, printing nothing', async () => {
    const spies = ['log', 'warn', 'error'].map((method) => vi.spyOn(console, method));
    const first = [
      [72, 700, 'WHILE playing'],
      [90, 686, 'INPUT'],
      [133.2, 686, 'way'],
      [300, 40, '1'],
    ];
    expect(await linesOf(pdf([first, [[72, 700, 'END WHILE']]]))).toEqual([
      'WHILE playing',
      '    INPUT way',
      'END WHILE',
    ]);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  test('has a wrapped line rejoined, but not a new step after a full line', async () => {
    const full = 'IF the direction is an exit of the room that the player is now in';
    const page = [
      [72, 700, full],
      [72, 686, 'or near'],
      [72, 672, full],
      [72, 658, 'PRINT it'],
    ];
    expect(await linesOf(pdf([page]))).toEqual([`${full} or near`, full, 'PRINT it']);
  });

  test('is read through a chain of filters', async () => {
    const packed = deflateSync(deflateSync('BT /F 12 Tf 72 700 Td (word) Tj ET'));
    expect(await linesOf(pdfOfStreams(1, ['/Filter[/FlateDecode/FlateDecode]', packed]))).toEqual(['word']);
  });

  test('leaves the bytes that it was given alone', async () => {
    const bytes = pdf([[[72, 700, 'a']]]);
    await documentText(bytes);
    expect(bytes.length).toBeGreaterThan(0);
  });
});

describe('a file that cannot be read is told what to do instead', () => {
  const compound = (name) => latin1(`\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1${[...name].join('\0')}\0`);
  const lock = `/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(${'o'.repeat(32)})/U(${'u'.repeat(32)})>>/ID[(a)(a)]`;
  test.each([
    ['an old .doc', compound('WordDocument'), /old Word file.*save it as \.docx/],
    ['a .docx with a password', compound('EncryptedPackage'), /password/],
    ['an .odt with a password', zip({ 'content.xml': '', 'META-INF/manifest.xml': 'encryption-data' }), /password/],
    ['a PDF with a password', pdf([[[72, 700, 'a']]], lock), /password/],
    ['a .docx cut short', docx(paragraph('a')).slice(0, 60), /damaged.*save a new copy/],
    ['a .docx with broken markup', docx('<w:p>'), /damaged/],
    [
      'a .docx that declares entities',
      zip({ 'word/document.xml': '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>' }),
      /damaged/,
    ],
    ['a damaged PDF', latin1('%PDF-1.4 and no more'), /damaged/],
    ['a scan', pdf([[]]), /scan.*type its steps/],
    ['a pasted flowchart', docx('<w:p><a:blip/></w:p>'), /only pictures.*type its steps/],
    ['a picture', latin1('\x89PNG\r\n'), /picture.*type its steps/],
    ['a Pages document', zip({ 'Index/Document.iwa': '' }), /Export To > Word/],
    ['a spreadsheet', zip({ 'xl/workbook.xml': '' }), /paste the pseudocode/],
    ['an archive', zip({ 'game.py': '' }), /unpack it/],
    ['too many pages', pdf(Array(101).fill([])), /limit of 100 pages/],
    ['too many words', pdf([[[72, 700, 'a '.repeat(100_001)]]]), /limit of 100,000 words/],
    ['deep markup', docx('<a>'.repeat(300)), /limit of 200 levels/],
    ['deep Rich Text', latin1(`{\\rtf1${'{'.repeat(300)}`), /limit of 200 levels/],
    ['a zip bomb', docx(' '.repeat(17 << 20)), /unpacks to more than 16 MB/],
    ['empty paragraphs', docx('<w:p/>'.repeat(50_001)), /limit of 50,000 lines/],
    [
      'lists in lists',
      odt(`${'<t:list><t:list-item>'.repeat(90)}${'<t:p/>'.repeat(9000)}${'</t:list-item></t:list>'.repeat(90)}`),
      /1 MB of text/,
    ],
    ['empty markup', odt('<a/>'.repeat(500_000)), /500,000 pieces of markup/],
    ['empty Rich Text', latin1(`{\\rtf1${'{}'.repeat(250_000)}}`), /500,000 pieces of markup/],
    ['too much text', docx(paragraph('a'.repeat(2 << 20))), /1 MB of text/],
  ])('%s', async (_, bytes, message) => {
    expect(await refusal(bytes)).toMatch(message);
  });

  test.each(['flate', 'flate-twice', 'ascii85', 'run-length', 'lzw', 'brotli', 'false-picture', 'shared-stream'])(
    'a PDF that unpacks past the limit: %s',
    async (name) => {
      stopTheClock();
      expect(await refusal(OVERSIZED_FILES[`${name}.pdf`]())).toMatch(/unpacks to more than 64 MB/);
    },
    60_000,
  );

  test('a PDF that would never end, after which the next is read', async () => {
    stopTheClock();
    const refused = refusal(OVERSIZED_FILES['forms-in-forms.pdf']());
    while (vi.getTimerCount() === 0) await new Promise(setImmediate);
    vi.runAllTimers();
    expect(await refused).toMatch(/limit of 10 seconds/);
    expect(await linesOf(pdf([[[72, 700, 'a']]]))).toEqual(['a']);
  });

  test('a file past the size limit', async () => {
    const huge = new Uint8Array(21 << 20);
    huge.set(latin1('%PDF-'));
    expect(await refusal(huge)).toMatch(/limit of 20 MB/);
  });

  test('a .docx whose start was wiped', async () => {
    expect(await refusal(new Uint8Array(100), 'design.docx')).toMatch(/damaged/);
  });
});

test('any damage to a document gives text or an InputError, never a crash', async () => {
  const stored = zipSync(
    {
      'word/document.xml': strToU8(
        `<w:document><w:body>${paragraph('a', '<w:ind w:left="720"/>')}</w:body></w:document>`,
      ),
    },
    { level: 0 },
  );
  const samples = [
    stored,
    docx(paragraph('IF a')),
    odt('<t:p>a<t:s t:c="2"/></t:p>'),
    latin1('{\\rtf1\\li720 a\\u233?\\par}'),
    pdf([[[72, 700, 'a']]]),
  ];
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });
  const survives = async (sample, edits) => {
    const bytes = sample.slice();
    for (const [at, value] of edits) bytes[at % bytes.length] = value;
    const outcome = await documentText(bytes).catch((error) => error);
    expect(outcome === undefined || typeof outcome === 'string' || outcome instanceof InputError).toBe(true);
  };
  await fc.assert(fc.asyncProperty(fc.constantFrom(...samples), changes, survives), { seed: 140, numRuns: 400 });
});
