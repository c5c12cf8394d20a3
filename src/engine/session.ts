/**
 * One sitting at a game. Around the pure step it keeps what is not game state: the history for
 * `undo`, the rooms seen, and the parser's memory.
 */

import { createRoars } from '../battle/roar.js';
import { type Language, languageOf } from '../world/language/language.js';
import type { Room, World } from '../world/world.js';
import { known } from './catalogue.js';
import type { GameEvent, Refusal, Status } from './events.js';
import { compileGame } from './game.js';
import type { Action, Game, Scene } from './model.js';
import { type Audience, advance, firstMoment, lookAround, type Moment, sceneOf, thingsGained } from './moment.js';
import { LONGEST_COMMAND, type Parsed, type ParsedAction } from './parse.js';
import { endsChain, isWhole, splitChain } from './parser/chain.js';
import { Reader } from './parser/reader.js';
import { tidyWords } from './parser/vocabulary.js';
import { REQUESTS, SESSION_WORDS } from './parser/words.js';
import { restore } from './restore.js';
import { readSave, writeSave } from './save.js';
import { spellingsOf } from './spelling.js';
import { chooseStart } from './start.js';
import { ROOM_SLOT, type Tracer } from './store.js';
import { completions, respell, usefulCommands } from './suggest.js';
import { fillIn, scoreEvent, statusOf } from './view.js';

export type { Moment };

/** How many commands `undo` can take back. */
const LONGEST_HISTORY = 1000;

/** How a session begins, and who watches it. */
export interface SessionOptions {
  /** Draws the start room, the luck and the roars. The same seed and commands give the same events. */
  readonly seed?: number | undefined;
  /** One of the game's start rooms, by id or name. */
  readonly start?: string | undefined;
  readonly tracer?: Tracer | undefined;
  /** Told each of the author's texts as it is used. */
  readonly quoted?: ((text: string) => void) | undefined;
  /** Told each action that takes a turn. A command may come to several. */
  readonly acted?: ((action: Action) => void) | undefined;
}

/** A game being played. Every method that plays returns the events to show, in order. */
export class Session {
  readonly game: Game;
  readonly language: Language;
  private readonly audience: Audience;
  private readonly moments: Moment[];
  private readonly start: number;
  private readonly seed: number;
  private reader = this.newReader();
  private lastCommand: string | undefined;
  /** Whether the last command ends the chain that it is in. */
  private isHalted = false;

  /** An exit to an undefined room leads nowhere; call `refuseUndefinedRooms` first to refuse such a game. */
  constructor(world: World, options: SessionOptions = {}) {
    const { seed = 0, start, tracer, quoted, acted } = options;
    this.game = compileGame(world);
    this.language = languageOf(world);
    this.audience = { tracer, quoted, acted, roar: createRoars(seed), cycles: new Map() };
    this.start = known(this.game.catalogue.rooms, chooseStart(world, seed, start));
    this.seed = seed >>> 0;
    this.moments = [this.seeded(firstMoment(this.game, this.start, ''))];
    tracer?.entered?.(this.start);
  }

  /** The game as it stands. */
  get now(): Moment {
    return this.moments.at(-1) as Moment;
  }

  /** Every moment that `undo` can go back to, oldest first, and then the present one. */
  get history(): readonly Moment[] {
    return this.moments;
  }

  /** What the player can see. */
  get status(): Status {
    return statusOf(this.scene());
  }

  /** The title, the introduction and the room. */
  begin(): GameEvent[] {
    const { title, intro = '', language, messages, words } = this.game.world;
    const wording = { ...(language && { language }), ...(messages && { messages }), ...(words && { words }) };
    return [{ kind: 'begin', title, intro: fillIn(this.scene(), intro), ...wording }, ...this.look()];
  }

  /** Plays one typed line, up to any request in it. A host that goes on after requests sends each of `commandsIn`. */
  send(line: string): GameEvent[] {
    const events: GameEvent[] = [];
    for (const command of this.commandsIn(line)) {
      const answer =
        command.length > LONGEST_COMMAND ? [{ kind: 'not-understood' } as const] : this.obey(command.trim());
      this.isHalted = answer.some(endsChain);
      events.push(...answer);
      if (answer[0]?.kind === 'request') break;
    }
    return events;
  }

  /** The commands of a line such as "n. get lamp". Send each before taking the next: they stop at a refusal, a question or an ending. */
  *commandsIn(line: string): Iterable<string> {
    if (line.trim() === '') return;
    const commands = line.length > LONGEST_COMMAND ? [] : splitChain(this.game, line);
    const isChain = commands.length > 1 && !isWhole(this.scene(), this.reader.strictly(this.scene(), line));
    for (const command of isChain ? commands : [line]) {
      this.isHalted = false;
      yield command;
      if (this.isHalted) return;
    }
  }

  /** The ways to finish a partly typed line. They spoil nothing. */
  complete(line: string): string[] {
    return completions(this.scene(), line);
  }

  /** The game in progress, as JSON. Throws an `InputError` once it has ended. */
  save(): string {
    if (this.now.ending) throw this.language.problem('save-over');
    return writeSave(this.game, this.now);
  }

  /** Goes on from a save. If that throws an `InputError`, the game in progress is as it was. */
  load(json: string): GameEvent[] {
    const save = readSave(json, this.language);
    this.remember({ ...restore(this.game, save), command: 'load' });
    const origin: GameEvent = { kind: 'notice', text: this.language.say('save-made-in', { title: save.title }) };
    return [...(save.title === this.game.world.title ? [] : [origin]), ...this.look()];
  }

  /** Goes on from the history of an earlier sitting, which must not be empty, in place of this one's. */
  resume(history: readonly Moment[]): void {
    this.moments.splice(0, this.moments.length, ...history.map((moment) => this.seeded(moment)));
    const { command } = this.now;
    this.lastCommand = command === 'load' || command === 'restart' ? undefined : command;
  }

  /** The room and the status, whatever the game's own rules make of the word "look". */
  look(): GameEvent[] {
    return lookAround(this.scene(), true);
  }

  /** Takes back a command, whatever the game's own rules make of the word "undo". */
  undo(): GameEvent[] {
    if (this.moments.length === 1) return refused('nothing-to-undo');
    const { command } = this.moments.pop() as Moment;
    this.reader.interrupt();
    const words = command === 'load' || command === 'restart' ? this.language.echo(command) : command;
    return [{ kind: 'undone', command: words }, ...lookAround(this.scene(), false)];
  }

  /** Begins again, whatever the game's own rules make of the word "restart". */
  restart(): GameEvent[] {
    this.remember(firstMoment(this.game, this.start, 'restart'));
    this.reader = this.newReader();
    this.lastCommand = undefined;
    return this.begin();
  }

  private obey(line: string): GameEvent[] {
    const scene = this.scene();
    const answered = this.reader.answered(scene, line);
    if (this.now.ending) return this.sessionCommand(line) ?? refused('game-over');
    const strict = this.reader.strictly(scene, line);
    const own = !answered && strict.kind === 'unknown' && this.sessionCommand(line);
    if (own) return own;
    const events = this.carryOut(answered ?? this.reader.read(scene, line, strict), line);
    this.reader.note(scene, line, events);
    return events;
  }

  /** Plays the actions of a command, and then answers what in it came to none, up to the first question. */
  private carryOut(parts: readonly Parsed[], line: string): GameEvent[] {
    const scene = this.scene();
    const steps = parts.filter((part) => part.kind === 'action');
    const events = steps.length > 0 ? this.play(steps, line) : [];
    for (const part of this.now.ending ? [] : parts) {
      if (part.kind === 'ambiguous') events.push(this.reader.askWhich(scene, line, part));
      if (part.kind === 'refused') events.push(parts.length > 1 ? part.event : respell(scene, line, part.event));
      if (events.at(-1)?.kind === 'question') break;
    }
    return events;
  }

  /** The commands that are not part of the game. A game's own rule for the same words comes first. */
  private sessionCommand(line: string): GameEvent[] | undefined {
    const { lexicon, world } = this.game;
    const [, first = '', argument = ''] = /^(\S+)\s*(.*)$/s.exec(line) ?? [];
    const opening = lexicon.words(first).join(' ');
    const filing = REQUESTS.get(opening);
    // Only `save` and `load` take an argument, which is kept as typed.
    if (argument && (filing === 'save' || filing === 'load')) return [{ kind: 'request', command: filing, argument }];
    const wordings = [lexicon.words(line), tidyWords(this.game, line)].map((words) => words.join(' '));
    const [request] = wordings.flatMap((words) => REQUESTS.get(words) ?? []);
    if (request) return [{ kind: 'request', command: request, argument: '' }];
    const [command] = wordings.flatMap((words) => SESSION_WORDS.get(words) ?? []);
    if (command === 'exit') {
      return !this.now.ending && this.status.exits.includes('out') ? this.obey('go out') : this.sessionCommand('quit');
    }
    if (command === 'help' || line === '?') return [{ kind: 'help', commands: usefulCommands(world) }];
    if (command === 'undo') return this.undo();
    if (command === 'restart') return this.restart();
    if (command === 'score') return [scoreEvent(this.scene()) ?? { kind: 'refused', reason: 'no-score' }];
    if (this.now.ending) return undefined;
    if (command === 'again') return this.repeat();
    if (command === 'inventory') return this.obey(command);
    if (command === 'exits') return lookAround(this.scene(), false);
    if (SESSION_WORDS.get(opening) !== 'oops') return undefined;
    const mended = argument && this.reader.mended(argument);
    this.reader.interrupt();
    return mended ? this.obey(mended.trim()) : refused('nothing-to-mend');
  }

  /** The last command may itself have been the word "again", as a reply, so it is forgotten while it is played. */
  private repeat(): GameEvent[] {
    const command = this.lastCommand;
    this.lastCommand = undefined;
    const events = command ? this.obey(command) : refused('nothing-to-repeat');
    this.lastCommand ??= command;
    return events;
  }

  /** However many turns the actions take, one `undo` takes them all back. */
  private play(steps: readonly ParsedAction[], line: string): GameEvent[] {
    const { game } = this;
    const actions = steps.map(({ action }) => action);
    const [{ action, suggestion, isListed }] = steps as [ParsedAction];
    const isPlural = isListed || steps.length > 1;
    const command = !isPlural
      ? action.text
      : game.lexicon.translator
        ? line
        : game.lexicon.spell(tidyWords(game, line));
    this.lastCommand = isPlural ? line : (spellingsOf(game, action)[0] ?? line);
    const route = steps.map(({ leadsTo }) => leadsTo);
    const { events, moment } = advance(game, this.now, { actions, command, route }, this.audience);
    this.reader.played(actions, moment ? thingsGained(game, this.now, moment) : []);
    if (moment) this.remember(moment);
    return suggestion ? events.map((event) => (event.kind === 'refused' ? { ...event, suggestion } : event)) : events;
  }

  private newReader(): Reader {
    return new Reader({ seen: () => this.now.seen, cameFrom: () => roomBefore(this.moments) });
  }

  private remember(moment: Moment): void {
    this.reader.interrupt();
    if (this.moments.push(this.seeded(moment)) > LONGEST_HISTORY + 1) this.moments.shift();
  }

  /** A save brings its own seed, unless it was made before the game had dice. */
  private seeded(moment: Moment): Moment {
    return this.game.dice.length > 0 ? { ...moment, seed: moment.seed ?? this.seed } : moment;
  }

  private scene(): Scene {
    return sceneOf(this.game, this.now, this.audience);
  }
}

/** The room that the player was in before this one, since the play began or was loaded. */
function roomBefore(moments: readonly Moment[]): number | undefined {
  const here = moments.at(-1)?.values[ROOM_SLOT];
  const last = moments.findLast(
    ({ values, command }) => values[ROOM_SLOT] !== here || command === 'load' || command === 'restart',
  );
  return last?.values[ROOM_SLOT];
}

function refused(reason: Refusal): GameEvent[] {
  return [{ kind: 'refused', reason }];
}

/** For each command, the ids of the rooms that it takes the player through. `start` is one of the world's starts. */
export function traceCommands(
  world: World,
  start: string,
  commands: readonly string[],
  seed?: number,
): { command: string; entered: string[] }[] {
  const entered: string[] = [];
  const tracer = { entered: (room: number) => entered.push((world.rooms[room] as Room).id) };
  const session = new Session(world, { start, seed, tracer });
  return commands.map((command) => {
    entered.length = 0;
    session.send(command);
    return { command, entered: [...entered] };
  });
}
