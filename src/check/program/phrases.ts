/** How games word their endings, and whether some words were printed. */

const WINS =
  /\byou(?:'ve| have| are|'re)?(?: just| finally| now| successfully| the| a)* (?:win|won|winner|victorious)\b(?!'t| nothing)|\bcongra[td]|\bvictor(?:y|ious)\b|\bwinner\b|mission (?:accomplished|complete)|^\W*w+i+n+!|\b(?:good|best|true|happy|perfect|legendary) ending|\b(?:won|beat(?:en)?|completed) the game\b|\b(?:ganaste|has ganado|felicidades|felicitaciones|voc[eê] (?:ganhou|venceu)|parab[eé]ns|(?:du hast|sie haben) gewonnen|glückwunsch|(?:tu as|vous avez) gagn|félicitations|hai vinto|je hebt gewonnen|gefeliciteerd)/i;
const TRIUMPHS =
  /\byou(?:'ve| have)?(?: \w+ly)? (?:(?:killed|caught|captured) (?:the|him|her|it|them)|escaped?|saved?|rescued?|survived?|defeat(?:ed)?|beat(?:en)?|slay|slain|made it|did it|got it|guessed (?:it|right|correctly|the \w+)|completed|are free|are safe)\b|\bwell done\b|\b(?:good|great|nice) (?:job|work)\b|\bhappily ever\b|\bsuccess\b|\b(?:treasure|gold|freedom|kingdom|throne) is (?:now |all )?yours\b|\byou(?:'re| are| become| became)(?: now| finally)? (?:free|safe|rich|saved|rescued|(?:a|the|our) (?:true )?(?:hero|champion))\b|\byou(?:'ve| have)?(?: \w+ly)? (?:found|find|got|get) the (?:\w+ )?(?:treasure|exit|way out)\b|\b(?:day|kingdom|world|village|town) (?:is|has been) saved\b|\b(?:hoo?r|hur)ray\b/i;
const LOSES =
  /\byou(?:'ve| have| are|'re| were| get| got)?(?: been| now| just| \w+ly)* (?:lose|loose|lost|die|died|dead|defeated[.!]|defeated by|fail|failed|perish(?:ed)?|drown(?:ed)?|starved?|suffocated?|(?:killed|eaten|caught|captured)(?! (?:the|an?|all|every|him|her|it|them|that|your)\b))|\b(?:kills|killed|eats|ate|defeats|defeated|got|gets|devours|catches|caught) you\b|\byou\b[^,]* and (?:died?|drown(?:ed)?)\b|\b(?:killed|poisoned|drowned|shot|doomed) yourself\b|\bbetter luck\b|\bbad ending|\bmission failed|\bloser\b|\b(?:perdiste|has (?:perdido|muerto)|voc[eê] (?:perdeu|morreu)|(?:du hast|sie haben) verloren|du bist tot|(?:tu as|vous avez) perdu|hai perso|je hebt verloren)\b/i;
const MISFORTUNES =
  /\bgame ?over\b|\bdea(?:d|th)\b|\bdie[sd]?\b|\btry again\b|\bnot (?:have |collect |collected )?(?:enough|all)\b|\bwithout (?:all|the|enough)\b|\bout of (?:time|moves|turns|guesses|tries|attempts|lives|health|air|oxygen|fuel)\b|\bunprepared\b|\boh no\b/i;
/** Instructions speak of winning too. */
const CONDITIONAL =
  /\b(?:to|can|cannot|can't|will|won't|not|never|didn't|don't|may|could|would) (?:\w+ )?(?:win|escape|survive|defeat|beat|save|lose|die|be)\b|\b(?:if|unless|until|before|once|when) you\b|\b(?:help|let)s? you (?:win|lose)\b|\b(?:th(?:ink|ought)|believed?|imagined?|dream(?:ed|t)?|says?) (?:that )?you(?:'d| had)? (?:win|won|have won)\b|\bin order\b|\b(?<!\byou )(?:is|was|emerges|stands) (?:victorious|the winner)\b|\bor (?:you|be|else)\b|[?:]\s*$|^\W*(?:collect|find|get|gather|reach|avoid|defeat|beat)\b.*\band you|\b(?:achieve|claim|for) victory\b|\b(?:no|not an?|not the|his|her|its|their) (?:victory|winner)\b/i;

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
      .replace(/\b(?:[A-Z] ){2,}[A-Z]\b/g, (spaced) => spaced.replaceAll(' ', ''))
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

const WON = /\b(?:win|wins|won|winner|winning|victory|victorious|escaped)\b/;
const LOST =
  /\b(?:lose|loses|lost|loss|losing|die|died|dead|death)\b|^(?:(?:self|player|hero|user|my) )*(?:hp|health|life|lives) *(?:<=? *[01]|== *0)$|^not (?:self|player|hero) (?:is )?alive$/;
const IN_DOUBT =
  /\b(?:not|or|false|check|if|enemy|monster|boss|dragon|villain|computer|end|room)\b|!=|== *0|\bis (?!alive)/;

/** What a test that holds, or the name of a function, says of the ending that it leads to, as `player.hp <= 0` and `you_win` do. */
export function kindByCode(code: string): 'win' | 'loss' | undefined {
  const words = code
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z\d<>=!]+/g, ' ')
    .trim();
  const [isWin, isLoss] = [WON.test(words), LOST.test(words)];
  if (isWin === isLoss || (IN_DOUBT.test(words) && !/alive$|(?:hp|health|life|lives) ==/.test(words))) return undefined;
  return isWin ? 'win' : 'loss';
}

/** Whether a string is in the output, though it may have been filled in, wrapped, coloured or put in another case. */
export function isPrinted(text: string, output: string): boolean {
  if (output.includes(text)) return text.trim() !== '';
  if (!text.includes(' ')) return false;
  let parts = partsPrinted.get(text);
  if (!parts) {
    parts = text.split(/\{[^}]*\}|%(?:\(\w+\))?[-\d.]*[a-z]|\$\w+/).map(lettersOf);
    if (partsPrinted.size > MOST_REMEMBERED) partsPrinted.clear();
    partsPrinted.set(text, parts);
  }
  if (lastOutput.output !== output) Object.assign(lastOutput, { output, letters: lettersOf(output) });
  return parts.join('').length > 3 && parts.every((part) => lastOutput.letters.includes(part));
}

const MOST_REMEMBERED = 5000;
const partsPrinted = new Map<string, string[]>();
const lastOutput = { output: '', letters: '' };

function lettersOf(text: string): string {
  return uncoloured(text)
    .toLowerCase()
    .replace(/[^\p{L}!]+/gu, '');
}
