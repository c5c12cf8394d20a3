/** Writes a text as people's documents are written: through LibreOffice and through Chromium. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { launchChromium } from '../../scripts/chromium.js';

const HEADER = 'student-a: Get Item and Move, draft 2';
const escaped = (text) => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Each line as `paragraph` writes it, and each run of lines like `| a | b |` as `table` does. */
function blocks(text, { indents }, paragraph, table) {
  const parts = text
    .replace(/^\ufeff|\r/g, '')
    .trimEnd()
    .concat('\n')
    .match(/(?:^\|.*\n)+|^.*\n/gm);
  return parts
    .map((part) => {
      if (part.startsWith('|'))
        return table(
          part
            .trim()
            .split('\n')
            .map((row) =>
              row
                .split('|')
                .slice(1, -1)
                .map((cell) => cell.trim()),
            ),
        );
      const line = part.trimEnd().replace(/^\t+/, (tabs) => '    '.repeat(tabs.length));
      const level = indents === 'spaces' ? 0 : Math.min(12, Math.floor(line.search(/\S|$/) / 4));
      const rest = line.slice(4 * level);
      return indents === 'tabs' ? paragraph('\t'.repeat(level) + rest, 0) : paragraph(rest, level);
    })
    .join('\n');
}

function flatOdt(text, layout) {
  const {
    font,
    size,
    paper,
    margins: [left, right],
    top,
    spacing,
    indents,
    hasHeader,
    hasBorders,
  } = layout;
  const paragraph = (line, level) =>
    `<text:p text:style-name="L${level}">${escaped(line)
      .replace(/^ +| {2,}/g, (spaces) => `<text:s text:c="${spaces.length}"/>`)
      .replaceAll('\t', '<text:tab/>')}</text:p>`;
  const cell = (label) => `<table:table-cell table:style-name="Cell">${paragraph(label, 0)}</table:table-cell>`;
  const table = (rows) => `<table:table><table:table-column table:number-columns-repeated="${rows[0].length}"/>
    ${rows.map((row) => `<table:table-row>${row.map(cell).join('')}</table:table-row>`).join('')}</table:table>`;
  const levels = Array.from(
    { length: 13 },
    (_, level) => `<style:style style:name="L${level}" style:family="paragraph" style:parent-style-name="Standard">
      <style:paragraph-properties fo:margin-left="${level * 36}pt"/></style:style>`,
  ).join('');
  const furniture = `<style:header><text:p>${HEADER}</text:p></style:header>
    <style:footer><text:p>Set by student-a, page <text:page-number/></text:p></style:footer>`;
  const names = { office: 'office', text: 'text', style: 'style', table: 'table', fo: 'xsl-fo-compatible' };
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${Object.entries(names)
    .map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`)
    .join(' ')}
  office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
  <style:default-style style:family="paragraph"><style:paragraph-properties style:tab-stop-distance="36pt"/>
    <style:text-properties fo:font-family="${font}" fo:font-size="${size}pt"/></style:default-style>
  <style:style style:name="Standard" style:family="paragraph"><style:paragraph-properties fo:margin-bottom="${spacing}pt"/></style:style>
  ${indents === 'styles' ? levels : ''}
</office:styles>
<office:automatic-styles>${indents === 'styles' ? '' : levels}
  <style:style style:name="Cell" style:family="table-cell">
    <style:table-cell-properties fo:padding="4pt" fo:border="${hasBorders ? '0.5pt solid #000000' : 'none'}"/></style:style>
  <style:page-layout style:name="Page"><style:page-layout-properties fo:page-width="${paper[0]}pt" fo:page-height="${paper[1]}pt"
    fo:margin-left="${left}pt" fo:margin-right="${right}pt" fo:margin-top="${top}pt" fo:margin-bottom="${top}pt"/>
    <style:header-style><style:header-footer-properties fo:margin-bottom="14pt"/></style:header-style>
    <style:footer-style><style:header-footer-properties fo:margin-top="14pt"/></style:footer-style></style:page-layout>
</office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Page">${hasHeader ? furniture : ''}</style:master-page></office:master-styles>
<office:body><office:text>${blocks(text, layout, paragraph, table)}</office:text></office:body></office:document>`;
}

/** The bytes of each `{ text, layout }` in a format: `pdf`, `docx`, `odt` or `rtf`. `folder` is for scratch files. */
export function throughLibreOffice(documents, format, folder) {
  const path = (at, ending) => join(folder, `${at}.${ending}`);
  for (const [at, { text, layout }] of documents.entries()) writeFileSync(path(at, 'fodt'), flatOdt(text, layout));
  const filterOf = ({ layout }) =>
    format === 'pdf' && layout.isTagged
      ? 'pdf:writer_pdf_Export:{"UseTaggedPDF":{"type":"boolean","value":"true"}}'
      : format;
  for (const filter of new Set(documents.map(filterOf))) {
    const files = documents.flatMap((document, at) => (filterOf(document) === filter ? path(at, 'fodt') : []));
    const profile = `-env:UserInstallation=${pathToFileURL(join(folder, 'profile'))}`;
    execFileSync('soffice', [profile, '--headless', '--convert-to', filter, '--outdir', folder, ...files], {
      stdio: 'ignore',
    });
  }
  return documents.map((_, at) => new Uint8Array(readFileSync(path(at, format))));
}

function html(text, layout) {
  const { font, size, spacing, hasBorders, indents } = layout;
  const [whiteSpace, blank] = indents === 'spaces' || indents === 'tabs' ? ['pre-wrap', ' '] : ['normal', '&nbsp;'];
  const paragraph = (line, level) =>
    `<p style="margin-left: ${level * 36}pt">${escaped(line).replace(/^ +| (?= )/g, (spaces) => blank.repeat(spaces.length)) || '<br>'}</p>`;
  const table = (rows) =>
    `<table>${rows.map((row) => `<tr>${row.map((cell) => `<td>${escaped(cell)}`).join('')}`).join('')}</table>`;
  return `<!doctype html><title>${HEADER}</title><style>
    body { margin: 0; font: ${size}pt "${font}" }
    p { margin: 0 0 ${spacing}pt; white-space: ${whiteSpace}; overflow-wrap: break-word; tab-size: 36pt }
    table { border-collapse: collapse } td { padding: 4pt; border: ${hasBorders ? '1px solid' : 'none'} }
  </style>${blocks(text, layout, paragraph, table)}`;
}

/** The bytes of each `{ text, layout }`, printed to a PDF. */
export async function throughChromium(documents) {
  const browser = await launchChromium();
  const inches = (points) => `${points / 72}in`;
  try {
    const page = await browser.newPage();
    const printed = [];
    for (const { text, layout } of documents) {
      const {
        paper,
        margins: [left, right],
        top,
        hasHeader,
        isTagged,
      } = layout;
      await page.setContent(html(text, layout));
      const margin = { left: inches(left), right: inches(right), top: inches(top), bottom: inches(top) };
      const [width, height] = paper.map(inches);
      printed.push(
        new Uint8Array(await page.pdf({ width, height, margin, displayHeaderFooter: hasHeader, tagged: isTagged })),
      );
    }
    return printed;
  } finally {
    await browser.close();
  }
}
