/** What an action does, judged by its wording: it asks, prints, moves the player, adds an item, and so on. */
import { anyOf, literalName, masked, plainWords, roomRole, unquoted } from './words.js';

/** One thing that an action may do. `routine` is any understood step that does nothing else of interest. */
export type Deed =
  | 'reads'
  | 'asks'
  | 'prints'
  | 'rejects'
  | 'checks'
  | 'moves'
  | 'adds'
  | 'removes'
  | 'calls'
  | 'repeats'
  | 'stops'
  | 'wins'
  | 'loses'
  | 'resets'
  | 'routine';

/** A statement that gives a variable a value. */
export interface Assignment {
  readonly target: string;
  readonly value: string;
  /** It is written `a == b`, with no word such as SET. */
  readonly isComparison: boolean;
}

/** The meaning of an action. It does nothing if it was not understood. */
export interface Action {
  readonly does: ReadonlySet<Deed>;
  readonly assignment?: Assignment | undefined;
  /** The room moved to, the item added or the function called, when it is named outright. */
  readonly name?: string | undefined;
}

const PRINTS = anyOf(
  /^(?:print\w{0,2}|display|output|ouput|outupt|dispaly|show|say|tell|inform|notify|alert|warn|announce|describe|explain|echo|report)\b/,
  /^(?:write|put|return|give) (?:""|.{0,20}\b(?:message|error))|^""|^let .{0,16}\bknow\b|^(?:error|message)\b/,
  /\b(?:prints|displays|outputs|shows|says|(?:is|are|will be|gets) (?:told|shown|displayed|printed))\b|^(?:invalid|you )/,
  /\b(?:gets|sees|receives) an? (?:\w+ )?(?:message|error)\b/,
);
const ASKS = anyOf(
  /^(?:\w+: )?(?:re-?)?(?:ask|prompt|request|instruct)\b|= (?:ask|prompt)\b/,
  /\b(?:(?:is|are|will be) (?:asked|prompted)|asks|prompts|to (?:prompt|ask))\b|\b(?:input|read|get)\b[^"]{0,30}""/,
);
const READS = anyOf(
  /^(?:input|read|receive|accept|obtain|capture|await|wait for|listen|scan)\b/,
  /^(?:get|take|collect|gather|retrieve) .{0,30}\b(?:input|command|choice|direction|answer|response|move|movement|action)\b/,
  /^get .{0,30}\bfrom (?:the )?(?:player|user|keyboard)|^get (?!(?:an |the )?items?$)\w+(?: name)?$/,
  /^(?:the )?(?:user|player)(?:'s)? (?:will |must |can )?(?:enters?(?! (?:into )?(?:the|an?|that) (?:\w+ )?room\b(?! name))|inputs?|types?|chooses|selects|picks a direction)\b/,
  /^(?:have|let|allow) (?:the )?(?:user|player) (?:to )?(?:type|input|choose|select|enter (?:an?|their) (?!room))/,
  /(?:=|\bto|\bequals|<-|←) (?:the )?(?:input ?\(|input$|(?:get|read) .{0,12}(?:input|command|line)|(?:user|player)(?:'s)? ?(?:input|answer|response))/,
);
const REJECTS = anyOf(
  /\b(?:invalid|error|wrong|incorrect|unknown|unrecogni[sz]ed|unavailable|impossible|blocked|blocks|wall|dead end)\b/,
  /\b(?:can't|cant|cannot|can not|unable|try again|isn't|doesn't|does not|will not work|won't work)\b/,
  /\bnot (?:an? )?(?:valid|here|in|there|possible|allowed|available|found|recogni[sz]ed)\b/,
  /\bno (?:such|door|exit|room|way|path|item)|\bthere is no|\bnothing (?:here|by|to)\b/,
);
const MOVES = anyOf(
  /^(?:move|go|walk|travel|proceed|advance|navigate|send|take|transport|place|put) .{0,40}\b(?:room|direction|location|there|north|south|east|west)\b/,
  /^(?:move|relocate) (?:the )?(?:player|user|character|them)\b|^move\b.{0,20}\(|^move$/,
  /^(?:update|change|set|switch|make|assign) .{0,50}\b(?:current (?:room|location)|(?:player|their)(?:'s)? (?:room|location|position))/,
  /^(?:update|change|switch) (?:the )?(?:rooms?|location|position)\b(?! (?:item|inventory))/,
  /^(?:the )?(?:player|user|they|character) (?:will |is |are )?(?:moves?|moved|goes|go|travels?|walks?|now in|(?:taken|sent|brought) to)\b/,
  /^(?:call|run|process|handle|perform|execute)\b.{0,24}\b(?:move|movement|go|navigate)\b/,
  /^return (?:the )?(?:new|next) (?:room|location)|^return \w+ ?\[.{1,30}\] ?\[/,
  /\b(?:room|location|position) (?:is|gets|will be) (?:updated|changed)|^(?:enter|load) (?:the )?(?:new|next|that) room/,
  /^(?:the )?(?:player|user|they) (?:will )?enters? (?:into )?(?:the|an?|that) (?:(?:new|next|adjacent|connected) )?room\b(?! name)/,
  /^(?:the |their )?(?:current )?(?:room|location|position) (?:changes|updates)\b/,
);
/** A design may keep the player in a room's list, and move them by adding them to another. */
const RELOCATES = /^add (?:the )?\w+ to (?:\{|(?:the )?(?:\w+ )?(?:room|location)\b)/;
const ADDS = anyOf(
  /^(?:add|append|push|insert)\b(?! (?:1|one)\b).{0,60}\b(?:to|into|in|onto)\b|^(?:add|append) (?:the )?item/,
  /^(?:put|place|store|move|save|transfer|update)\b.{0,50}\b(?:inventory|bag|backpack|collected items)\b/,
  /^(?:put|place) (?:it|the (?:item|thing|object)) (?:in|on|into)\b|\b(?:inventory|bag|items)\.(?:append|add|push)\b/,
  /\b(?:added|appended|placed|goes|adds (?:it|(?:the )?item)) (?:to|in|into) .{0,20}\b(?:inventory|bag|list)\b/,
  /\b(?:is|gets|will be) (?:moved|transferred|put|stored) .{0,40}\b(?:inventory|bag)\b/,
  /^(?:set )?inventory (?:\+=|(?:=|to) inventory ?(?:\+|plus))/,
);
const REMOVES = anyOf(
  /^(?:remove|delete|del|erase|pop|clear)\b|\.(?:remove|pop)\b|\b(?:removed|removes|removing|deleted|disappears|gone from)\b/,
  /^take .{1,30}\b(?:out of|from|off)\b|(?:^move |^transfer |\bitem is (?:moved|transferred) ).{0,30}\bfrom (?:the )?(?:current )?room|^mark\b/,
  /\b(?:can ?not|can't) be (?:collected|taken|picked up|added) (?:again|twice)\b|\broom (?:now )?has no item/,
  /\broom (?:is now|becomes|is left) empty\b|\bno longer (?:in|appears|has|holds|contains|available|there)\b/,
  /\bitems?\b.{0,40}(?:=|\bto|\bas|\bequals) (?:none|null|empty|nothing|false|collected|taken|"")|^update (?:the )?room(?:'s)? (?:item|inventory)/,
  /\b(?:collected|taken|picked up|has \w+|have \w+) (?:=|to) true/,
);
const REPEATS = anyOf(
  /^(?:repeat|loop|continue|keep|restart (?:the )?loop)\b|\b(?:ask|prompt|try)(?:ed)? .{0,20}\bagain\b|^re-?prompt/,
  /^(?:go|jump|return|goto)(?: back)? ?(?:to )?(?:the )?.{0,20}\b(?:step|line|top|loop|prompt|beginning|input)\b|^go back\b/,
  /\b(?:repeats|repeated|loops|will continue|continues)\b/,
);
const STOPS = anyOf(
  /^(?:break|exit|quit|stop|halt|terminate)\b|^(?:end|leave|close|finish) (?:of )?(?:the )?(?:game|program|play)/,
  /^(?:leave|finish) (?:the )?loop\b/,
  /\bgame (?:ends|is over|will end)\b|^game over\W*$|\b(?:sys\.)?exit\(/,
);
/** Lowering the flag that a game's loop runs on. */
const LOWERS_FLAG =
  /\b(?:running|playing|live|active|alive)\b.{0,16} (?:false|no)$|\b(?:over|finished|done|ended)\b.{0,10} (?:true|yes)$/;
const OVERCOMES = '(?:defeat|beat|escape|save|survive|vanquish|slay|slew|slain|banish)';
const WINS = anyOf(
  /\b(?:wins?|won|winner|winning|victory|victorious|congrat\w*)\b(?!'t)/,
  new RegExp(`\\byou(?:'ve| have)? (?:\\w+ )?${OVERCOMES}`),
);
const DENIES_WIN = /\b(?:not|can't|cannot|never) (?:win|won)\b/;
const AIMS_TO_WIN = new RegExp(`\\bto ${OVERCOMES}\\b`);
const LOSES = anyOf(
  /\b(?:loses?|lost|loss|loose|losing|game ?over|dies?|died|dead(?! end)|death|fail(?:ed|s|ure)?)\b|^defeat$/,
  /\b(?:kill|eat|defeat|catche|capture|get|got|caught|devour|destroy|consume)(?:s|e?d)? you\b|\b(?:been|are|were|is) (?:defeated|killed|caught|eaten)/,
);
const RESETS = anyOf(
  /^(?:restart|reset) (?:the )?(?:game|player|program)|^(?:restart|reset)$|\bstart(?:s|ing)? (?:over|again)\b/,
  /^(?:send|return|move|put) .{0,30}\bto (?:the )?(?:start|beginning|first room)/,
);
const CHECKS = /^(?:check|validate|verify|determine|test|see|make sure|ensure|confirm|compare|look (?:at|up))\b/;
const CALLS = /^(?:call|run|invoke|execute|perform|process|handle)\b|^[\w. ]{1,40}\(.*\)$/;
const ROUTINE = anyOf(
  /^(?:set|let|initiali[sz]e|declare|create|define|store|keep|make|split|parse|convert|extract|strip|trim|normali[sz]e)\b/,
  /^(?:return|pass|start|begin|end|program|use|increment|increase|add|do not|don't|do nothing|stay|remain|import|update)\b/,
);

/** What is printed. A number of items or "to win" belongs to the rules of the game, not to an ending. */
const RULES_OF_THE_GAME =
  /\bto win\b|\b(?:instructions|rules|welcome)\b|\bwin or los|\bor (?:you (?:will )?)?(?:lose|die)\b/;

const DESTINATION =
  /^(?:(?:the )?(?:player|user|you|they) (?:will |is |are )?)?(?:(?:go(?:es)?|mov(?:e|es|ed)|send|take|travels?|walks?|proceeds?|returns?)\b.{0,24}?\b(?:in)?to|goto|enters?|(?:now )?in|leads? to) (.+)/i;
const CALLED =
  /^(?:(?:call|run|invoke|execute|go to|goto|start .{0,12}\b(?:at|in|with)) )(?:the )?(.+)|^([\w ]+)\(\)$/i;
const ADDED = /^(?:add|append|put|place) (.+?) (?:to|into|in) |\.(?:append|add)\((.+)\)|\binventory to (.+) is true/i;

/** The meaning of an action. */
export function readAction(text: string): Action {
  const code = plainWords(unquoted(text)).replace(/\.$/, '');
  const assignment = PRINTS.test(code) ? undefined : readAssignment(text);
  const does = new Set(PRINTS.test(code) ? speechDeeds(code) : workDeeds(code, plainWords(text), assignment));
  for (const deed of outcomes(plainWords(text), does, assignment)) does.add(deed);

  const name = does.has('prints') ? undefined : namedIn(text, does, assignment);
  if (name && !assignment && !does.has('adds') && !does.has('calls')) {
    does.add('moves');
    does.delete('reads');
  }
  if (does.size === 0 && (assignment || ROUTINE.test(code))) does.add('routine');
  return { does, assignment, name };
}

function speechDeeds(code: string): Deed[] {
  const asks =
    /\b(?:and|to) (?:prompt|ask|read|store|save (?:it|the \w+) (?:as|in)|wait for)\b|^\w+ (?:a |the )?prompt\b/.test(
      code,
    );
  return asks ? ['prints', 'asks', 'reads'] : ['prints'];
}

function workDeeds(code: string, words: string, assignment: Assignment | undefined): Deed[] {
  if (/^(?:do not|don't|never)\b/.test(code)) return [];
  const role = assignment && roomRole(assignment.target);
  const removes = REMOVES.test(code) && (!role || /\bitem/.test(code));
  const asks = ASKS.test(code);
  const isRelocation = RELOCATES.test(code);
  const adds = ADDS.test(code) && !isRelocation && !/^update (?:the )?room/.test(code);
  const staysPut = assignment && plainWords(assignment.value) === plainWords(assignment.target);
  const moves = role
    ? role === 'current' && !staysPut && !code.startsWith('declare')
    : (isRelocation || MOVES.test(code)) && !assignment?.target.match(/item|valid/i);
  const deeds: [Deed, boolean][] = [
    ['asks', asks],
    ['reads', asks || READS.test(code)],
    ['adds', adds],
    ['removes', removes],
    [
      'moves',
      moves && !adds && !removes && !asks && !/(?<!\broom with (?:the|an) )\bitem\b|\bcommands? are\b/.test(code),
    ],
    ['checks', CHECKS.test(code)],
    ['calls', CALLS.test(code) || /\b(?:procedure|function)\b/.test(code)],
    ['repeats', REPEATS.test(code) || /\bto "move between rooms/.test(words)],
    ['stops', assignment ? LOWERS_FLAG.test(code) : STOPS.test(code) && !/\buntil the game\b/.test(code)],
  ];
  return deeds.flatMap(([deed, isDone]) => (isDone ? [deed] : []));
}

/** These show in a message as much as in a command, so quotations are looked at too. */
function outcomes(words: string, does: ReadonlySet<Deed>, assignment: Assignment | undefined): Deed[] {
  const isSetUp = assignment !== undefined && !/^(?:true|yes|1|"?(?:win|won|los[est]+)"?)\W*$/i.test(assignment.value);
  if (isSetUp || (does.has('reads') && !does.has('prints')) || RULES_OF_THE_GAME.test(words)) return [];
  const isFlag = assignment !== undefined && /^game ?over$/.test(plainWords(assignment.target));
  const wins = WINS.test(words) && !DENIES_WIN.test(words);
  const loses = LOSES.test(wins ? words.replace(/game ?over/g, '') : words) && !isFlag;
  const deeds: [Deed, boolean][] = [
    ['rejects', REJECTS.test(words) && (does.has('prints') || does.size === 0) && !assignment],
    ['wins', wins],
    ['loses', loses],
    ['resets', RESETS.test(words) && !REJECTS.test(words)],
  ];
  return deeds.flatMap(([deed, isDone]) => (isDone ? [deed] : []));
}

function readAssignment(text: string): Assignment | undefined {
  const verb =
    /^(?:set|let|update|change|assign|initiali[sz]e|reset|declare):? (?:the )?(?:value of |variable )?/i.exec(text);
  const start = verb?.[0].length ?? 0;
  const operator = verb
    ? / ?(?:==?|:=|<-|←) ?| (?:equal to|equals|to be|to equal|to|as|be) /i
    : / ?(?:==|(?<![!<>+-])=|:=|<-|←) ?| (?:becomes|is now|will be|is set to|changes to|equals) /i;
  const mark = operator.exec(masked(text).slice(start)) ?? statedRoom(text);
  if (!mark || mark.index === 0 || mark.index > 50) return undefined;
  const target = text.slice(start, start + mark.index).replace(/^the /i, '');
  const value = text.slice(start + mark.index + mark[0].length);
  return { target, value, isComparison: !verb && mark[0].includes('==') };
}

/** The "is" of "New location is the Hall", which sets the room as surely as "=" does. */
function statedRoom(text: string): RegExpExecArray | null {
  const mark = / is /i.exec(text);
  const isStated = mark && /^(?:the )?(?:new|next|current)/i.test(text) && roomRole(text.slice(0, mark.index));
  return isStated && literalName(text.slice(mark.index + mark[0].length)) ? mark : null;
}

function namedIn(text: string, does: ReadonlySet<Deed>, assignment: Assignment | undefined): string | undefined {
  if (does.has('adds')) return literalName(ADDED.exec(text)?.slice(1).find(Boolean) ?? '');
  if (assignment) return roomRole(assignment.target) && literalName(assignment.value);
  if (does.has('calls')) {
    const called = CALLED.exec(text)?.slice(1).find(Boolean);
    return called && functionName(called);
  }
  if (does.has('repeats') || does.has('resets') || does.has('asks')) return undefined;
  const destination = DESTINATION.exec(text)?.[1];
  // "User enters WEST or NORTH" is input. "Enter Kitchen" is a move.
  const isTyped = does.has('reads') && /\b(?:north|south|east|west|get|go|or)\b|"/i.test(text);
  return destination && !isTyped ? literalName(destination) : undefined;
}

/** The name in "function for the kitchen", "kitchen function" or "kitchen(bag)". */
export function functionName(text: string): string {
  return text
    .replace(/^(?:function|procedure|subroutine|method)(?: for)?(?: the)? /i, '')
    .replace(/ ?\(.*| (?:function|procedure|with|to)\b.*|[.:]$/i, '');
}

/** Whether the plain words of a story speak of a win, even as an aim, or as what cannot be done without something. */
export function tellsOfWin(words: string): boolean {
  return WINS.test(words) || AIMS_TO_WIN.test(words);
}
