/**
 * One sitting at a game. Around the pure step it keeps what is not game state: the history for
 * `undo`, what "it" means, an open question, and the rooms seen.
 */

import { createRoars } from '../battle/roar.js';
import { commandWords } from '../world/command.js';
import { type Language, languageOf } from '../world/language/language.js';
import type { Room, World } from '../world/world.js';
import { known } from './catalogue.js';
import type { GameEvent, Refusal, RequestEvent, Status } from './events.js';
import { compileGame } from './game.js';
import type { Action, Game, Scene } from './model.js';
import {
  type Audience,
  actionsOnAll,
  advance,
  firstMoment,
  lookAround,
  type Moment,
  sceneOf,
  thingsGained,
} from './moment.js';
import { LONGEST_COMMAND, optionMeant, type Parsed, parse, whichEvent } from './parse.js';
import { restore } from './restore.js';
import { readSave, writeSave } from './save.js';
import { spellingsOf } from './spelling.js';
import { chooseStart } from './start.js';
import type { Tracer } from './store.js';
import { completions, explainUnknown, usefulCommands } from './suggest.js';
import { fillIn, scoreEvent, statusOf } from './view.js';

export type { Moment };

/** How many commands `undo` can take back. */
const LONGEST_HISTORY = 1000;

const REQUESTS = new Map<string, RequestEvent['command']>([
  ['save', 'save'],
  ['load', 'load'],
  ['restore', 'load'],
  ['quit', 'quit'],
  ['q', 'quit'],
  ['hint', 'hint'],
  ['map', 'map'],
]);

/** How a session begins, and who watches it. */
export interface SessionOptions {
  /** Draws the start room and the roars. The same seed and commands give the same events. */
  readonly seed?: number | undefined;
  /** One of the game's start rooms, by id or name. */
  readonly start?: string | undefined;
  readonly tracer?: Tracer | undefined;
  /** Told each of the author's texts as it is used. */
  readonly quoted?: ((text: string) => void) | undefined;
}

/** A game being played. Every method that plays returns the events to show, in order. */
export class Session {
  readonly game: Game;
  readonly language: Language;
  private readonly audience: Audience;
  private readonly moments: Moment[];
  private readonly start: number;
  /** The things that the last command to name any gained or named, for pronouns. */
  private recent: readonly number[] = [];
  private lastCommand: string | undefined;
  /** Reads the next line as the answer to a question, if it is one. */
  private answer: ((line: string) => Parsed | undefined) | undefined;

  /** An exit to an undefined room leads nowhere; call `refuseUndefinedRooms` first to refuse such a game. */
  constructor(world: World, options: SessionOptions = {}) {
    const { seed = 0, start, tracer, quoted } = options;
    this.game = compileGame(world);
    this.language = languageOf(world);
    this.audience = { tracer, quoted, roar: createRoars(seed) };
    this.start = known(this.game.catalogue.rooms, chooseStart(world, seed, start));
    this.moments = [firstMoment(this.game, this.start, '')];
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

  /** Plays one typed line. */
  send(line: string): GameEvent[] {
    if (line.trim() === '') return [];
    if (line.length > LONGEST_COMMAND) return [{ kind: 'not-understood' }];
    const answered = this.answer?.(line);
    this.answer = undefined;
    const parsed: Parsed = this.now.ending ? { kind: 'unknown' } : (answered ?? parse(this.scene(), line, this.recent));
    return this.carryOut(parsed, line.trim());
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
    this.moments.splice(0, this.moments.length, ...history);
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
    this.answer = undefined;
    return [{ kind: 'undone', command }, ...lookAround(this.scene(), false)];
  }

  /** Begins again, whatever the game's own rules make of the word "restart". */
  restart(): GameEvent[] {
    this.remember(firstMoment(this.game, this.start, 'restart'));
    this.recent = [];
    this.lastCommand = undefined;
    return this.begin();
  }

  private carryOut(parsed: Parsed, line: string): GameEvent[] {
    switch (parsed.kind) {
      case 'action':
        this.lastCommand = spellingsOf(this.game, parsed.action)[0] ?? line;
        return this.play([parsed.action], parsed.action.text);
      case 'ambiguous':
        this.answer = (reply) => {
          const thing = optionMeant(this.scene(), parsed.options, reply);
          const action = parsed.actions.find(({ terms }) => thing !== undefined && terms.includes(thing));
          return action && { kind: 'action', action };
        };
        return [whichEvent(this.scene(), line, parsed.options)];
      case 'refused':
        return [parsed.event];
      case 'unknown':
        return this.sessionCommand(line) ?? (this.now.ending ? refused('game-over') : this.explain(line));
    }
  }

  /** The commands that are not part of the game. A game's own rule for the same words comes first. */
  private sessionCommand(line: string): GameEvent[] | undefined {
    const words = commandWords(line).join(' ');
    const request = requestIn(line);
    if (request) return [request];
    if (words === 'exit') {
      return !this.now.ending && this.status.exits.includes('out') ? this.send('go out') : this.sessionCommand('quit');
    }
    if (words === 'help' || line === '?') return [{ kind: 'help', commands: usefulCommands(this.game.world) }];
    if (words === 'undo') return this.undo();
    if (words === 'restart') return this.restart();
    if (words === 'score') return [scoreEvent(this.scene()) ?? { kind: 'refused', reason: 'no-score' }];
    if (this.now.ending) return undefined;
    if (words === 'again' || words === 'g') return this.repeat();
    if (/^examine (me|myself|self)$/.test(words)) return this.send('inventory');
    const [, verb] = /^(get|drop) (?:all|everything)$/.exec(words) ?? [];
    return verb === 'get' || verb === 'drop' ? this.playOnAll(verb) : undefined;
  }

  /** The last command may itself have been the word "again", as a reply, so it is forgotten while it is played. */
  private repeat(): GameEvent[] {
    const command = this.lastCommand;
    this.lastCommand = undefined;
    const events = command ? this.send(command) : refused('nothing-to-repeat');
    this.lastCommand ??= command;
    return events;
  }

  private explain(line: string): GameEvent[] {
    const event = explainUnknown(this.scene(), line);
    if (event.kind === 'question') {
      this.answer = (reply) => {
        const isNewCommand = parse(this.scene(), reply, this.recent).kind !== 'unknown';
        const parsed = parse(this.scene(), `${event.command} ${reply}`, this.recent);
        return isNewCommand || parsed.kind === 'unknown' ? undefined : parsed;
      };
    }
    return [event];
  }

  private playOnAll(verb: 'get' | 'drop'): GameEvent[] {
    const actions = actionsOnAll(this.scene(), verb);
    this.lastCommand = `${verb} all`;
    return actions.length > 0
      ? this.play(actions, this.lastCommand)
      : [{ kind: 'refused', reason: 'nothing-to-get', word: verb }];
  }

  /** However many turns the actions take, one `undo` takes them all back. */
  private play(actions: readonly Action[], command: string): GameEvent[] {
    const { events, moment } = advance(this.game, this.now, { actions, command }, this.audience);
    const recent = [...(moment ? thingsGained(this.game, this.now, moment) : []), ...(actions.at(-1)?.things ?? [])];
    if (recent.length > 0) this.recent = recent;
    if (moment) this.remember(moment);
    return events;
  }

  private remember(moment: Moment): void {
    this.answer = undefined;
    if (this.moments.push(moment) > LONGEST_HISTORY + 1) this.moments.shift();
  }

  private scene(): Scene {
    return sceneOf(this.game, this.now, this.audience);
  }
}

/** What a line asks the host to do. Only `save` and `load` take an argument, which is kept as typed. */
function requestIn(line: string): RequestEvent | undefined {
  const [, first = '', argument = ''] = /^(\S+)\s*(.*)$/s.exec(line) ?? [];
  const command = REQUESTS.get(argument ? first.toLowerCase() : commandWords(line).join(' '));
  if (!command || (argument && command !== 'save' && command !== 'load')) return undefined;
  return { kind: 'request', command, argument };
}

function refused(reason: Refusal): GameEvent[] {
  return [{ kind: 'refused', reason }];
}

/** For each command, the ids of the rooms that it takes the player through. `start` is one of the world's starts. */
export function traceCommands(
  world: World,
  start: string,
  commands: readonly string[],
): { command: string; entered: string[] }[] {
  const entered: string[] = [];
  const tracer = { entered: (room: number) => entered.push((world.rooms[room] as Room).id) };
  const session = new Session(world, { start, tracer });
  return commands.map((command) => {
    entered.length = 0;
    session.send(command);
    return { command, entered: [...entered] };
  });
}
