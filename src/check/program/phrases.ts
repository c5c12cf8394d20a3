/** How games word their endings. */

const WINS =
  /\byou(?:'ve| have| are|'re)?(?: just| finally| now| successfully| the| a)* (?:win|won|winner|victorious)\b(?!'t| nothing)|\bcongrat|\bvictory\b|\bwinner\b|mission (?:accomplished|complete)|^\W*w+i+n+!|\b(?:good|best|true|happy) ending/i;
const TRIUMPHS =
  /\byou(?:'ve| have)?(?: \w+ly)? (?:escaped?|saved?|rescued?|survived?|defeat(?:ed)?|beat(?:en)?|slay|slain|made it|did it|completed|are free|are safe)\b|\bwell done\b|\b(?:good|great|nice) (?:job|work)\b|\bhappily ever\b|\bsuccess\b/i;
const LOSES =
  /\byou(?:'ve| have| are|'re| were| get| got)?(?: been| now| just| \w+ly)* (?:lose|loose|lost|die|died|dead|killed|eaten|defeated[.!]|defeated by|fail|failed|perish(?:ed)?|drown(?:ed)?|starved?|caught|captured)|\b(?:kills|killed|eats|ate|defeats|defeated|got|gets|devours|catches|caught) you\b|\byou\b[^,]* and (?:died?|drown(?:ed)?)\b|\bbetter luck\b|\bbad ending|\bmission failed|\bloser\b/i;
const MISFORTUNES =
  /\bgame ?over\b|\bdea(?:d|th)\b|\bdie[sd]?\b|\btry again\b|\bnot (?:have |collect |collected )?(?:enough|all)\b|\bwithout (?:all|the|enough)\b|\bunprepared\b|\boh no\b/i;
/** Instructions speak of winning too. */
const CONDITIONAL =
  /\b(?:to|can|cannot|can't|will|won't|not|never|didn't|don't|may|could|would) (?:\w+ )?(?:win|escape|survive|defeat|beat|save|lose|die|be)\b|\b(?:if|unless|until|before|once|when) you\b|\b(?:th(?:ink|ought)|believed?|imagined?|dream(?:ed|t)?|says?) (?:that )?you(?:'d| had)? (?:win|won|have won)\b|\bin order\b|\bor (?:you|be|else)\b|[?:]\s*$|^\W*(?:collect|find|get|gather|reach|avoid|defeat|beat)\b.*\band you|\b(?:achieve|claim|for) victory\b|\b(?:no|not an?|not the|his|her|its|their) (?:victory|winner)\b/i;

/** A text without the codes that colour it at a terminal. */
export function uncoloured(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: each code starts with one
  return text.replace(/\x1b\[[\d;]*[a-z]/gi, '');
}

/** What some messages say of an ending. A plain word beats a hint, and of two plain words the later wins. */
export function kindByWords(
  texts: readonly string[],
): { kind: 'win' | 'loss'; at: number; isPlain: boolean } | undefined {
  const sentences = texts.flatMap((text, at) =>
    uncoloured(text)
      .replaceAll('’', "'")
      .split(/(?<=[.!?])\s|\n/)
      .filter((each) => !CONDITIONAL.test(each))
      .map((sentence) => ({ sentence, at })),
  );
  const last = (pattern: RegExp): number => sentences.findLastIndex(({ sentence }) => pattern.test(sentence));
  const [win, loss] = [last(WINS), last(LOSES)];
  const found = (kind: 'win' | 'loss', index: number, isPlain: boolean) => ({
    kind,
    at: sentences[index]?.at ?? 0,
    isPlain,
  });
  if (win !== loss) return win > loss ? found('win', win, true) : found('loss', loss, true);
  if (loss !== -1) return found('loss', loss, false);
  return last(TRIUMPHS) !== -1
    ? found('win', last(TRIUMPHS), false)
    : last(MISFORTUNES) !== -1
      ? found('loss', last(MISFORTUNES), false)
      : undefined;
}
