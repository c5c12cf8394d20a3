/** Tells a game from a student's other programs, such as a calculator, when no map is found in it. */

/** Whether a program, with the `modules` that it imports, asks something and tells a story. */
export function isGame(text: string, modules: readonly string[]): boolean {
  const all = [text, ...modules].join('\n').replace(/\\[nt]/g, ' ');
  const storyWords = all.match(
    /\byou(?:'re| are| see| win| won| lose| die| find| enter| walk| hear)\b|\b(?:north|room|door|game over|adventure|inventory|enemy|monster|treasure|attack)/gi,
  );
  const asks = /\b(?:raw_)?input\s*\(/.test(text);
  const startsAnother =
    /^(?:from|import) /m.test(text) && /^(?:if __name__|while |(?!print\b)\w[\w.]*\(.*\)\s*$)/m.test(text);
  // A story in another language shows only by its shape: it tests answers against words, and has much to say.
  const isTree =
    (text.match(/== *["']/g)?.length ?? 0) >= 2 &&
    (text.match(/\bprint\(/g)?.length ?? 0) >= 4 &&
    !/\bfloat\(/.test(text);
  return (
    ((asks || startsAnother) && new Set(storyWords).size >= 2) || (asks && isTree) || /^\s*pygame\.init\(/m.test(text)
  );
}
