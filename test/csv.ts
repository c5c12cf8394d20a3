/** Reads CSV strictly, as RFC 4180 has it, to test what the command writes. */

/** The rows of `text`, each a list of cells. Throws where the text is not well formed. */
export function parseCsv(text) {
  const cell = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)/y;
  const rows = [[]];
  for (cell.lastIndex = text.startsWith('\ufeff') ? 1 : 0; cell.lastIndex < text.length; ) {
    const [, quoted, plain, end] = cell.exec(text);
    rows.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (end !== ',') rows.push([]);
  }
  return rows.slice(0, -1);
}
