/** An adventure being played on a page. The exported game and the studio's play pane are both one of these. */

import type { GameEvent, RequestEvent } from '../../engine/events.js';
import { restore, seemsForeign } from '../../engine/restore.js';
import { previousName, putSave, readSave } from '../../engine/save.js';
import { Session } from '../../engine/session.js';
import { type Language, languageOf } from '../../world/language/language.js';
import { InputError } from '../../world/source.js';
import { capitalised } from '../../world/text.js';
import { chooseFile, download, fileStem } from '../shared/browser.js';
import { button, element, fill, setIdle } from '../shared/element.js';
import { commandLine, drawTyping } from './command-line.js';
import { Controls } from './controls.js';
import { figuresOf } from './figures.js';
import { offersAll } from './offers.js';
import { historyIn, type Place, stepsOf } from './place.js';
import type { Move, Playthrough } from './playthrough.js';
import { type ShownWorld, Transcript } from './transcript.js';

/** The largest file that is read as a save. */
const LARGEST_SAVE = 4 * 1024 * 1024;

/** The page around a player. */
export interface Host {
  /** Called once a game is open, and after each move. */
  readonly onMove: (playthrough: Playthrough, session: Session) => void;
  /** Called when the player types `map`. */
  readonly onMap: () => void;
  /** Asked before each move, which is dropped if the game on the page is out of date. */
  readonly isStale?: () => boolean;
}

/** The transcript, the buttons and the command line. The host places `element` and `toolbar`. */
export class Player {
  readonly element = element('div', { class: 'player' });
  readonly toolbar = element('div', { class: 'toolbar' });
  private readonly undoButton: HTMLButtonElement;
  private readonly figures = element('div', { class: 'figures' });
  private readonly controls: Controls;
  private readonly line: HTMLFormElement;
  private readonly language: Language;
  private readonly host: Host;
  private transcript: Transcript;
  /** The saves that were made here, by name. */
  private saves = new Map<string, string>();
  private playthrough!: Playthrough;
  /** The game as it stands. `open` and `resume` each replace it. */
  session!: Session;

  /** The labels stay in this world's language, whatever game is opened later. */
  constructor(world: ShownWorld, playthrough: Playthrough, host: Host) {
    const language = languageOf(world);
    this.language = language;
    this.host = host;
    this.element.lang = this.toolbar.lang = world.language ?? 'en';
    const pressing = (press: 'undo' | 'restart'): HTMLButtonElement =>
      button(language.say(`page-${press}`), () => this.make({ press }), { class: 'plain' });
    this.undoButton = pressing('undo');
    fill(this.toolbar, this.undoButton, pressing('restart'));
    this.controls = new Controls(language, (command, echo) => this.send(command, echo));
    this.line = commandLine(language, {
      send: (typed) => this.send(typed),
      complete: (typed) => this.session.complete(typed),
      history: () => this.transcript.commands,
    });
    this.transcript = new Transcript(language, world);
    const dock = element('div', { class: 'dock' }, this.figures, this.controls.element, this.line);
    fill(this.element, this.transcript.element, dock);
    this.takeTypingIn(this.element);
    this.takeTypingIn(this.toolbar);
    this.open(world, playthrough);
    new ResizeObserver(() => this.transcript.scroll()).observe(this.element);
  }

  /** All that `resume` needs. */
  get place(): Place {
    const { playthrough, transcript, session, saves } = this;
    return { seed: playthrough.seed, story: transcript.story, steps: stepsOf(session), saves: [...saves] };
  }

  /** Changes to another game, or to another play of this one, by making its moves. */
  open(world: ShownWorld, playthrough: Playthrough): void {
    this.playthrough = playthrough;
    this.session = new Session(world, playthrough);
    this.retell(new Transcript(this.language, world), () => {
      this.show(this.session.begin());
      for (const move of playthrough.moves) this.play(move);
    });
  }

  /** Goes on from a place, which an earlier version of the game may have left. Nothing is played again. */
  resume({ seed, story, steps, saves }: Place): void {
    const { world } = this.session.game;
    const session = new Session(world, { seed });
    const { history, misfit } = historyIn(session.game, steps);
    if (history.length > 0) session.resume(history);
    this.saves = new Map(saves);
    this.playthrough = { seed, moves: [] };
    this.session = session;
    const isTold = !misfit && story.length > 0;
    this.retell(new Transcript(this.language, world, story, isTold ? session.status : undefined), () => {
      if (misfit) {
        putSave(this.saves, this.language.say('page-old-save'), JSON.stringify(misfit));
        this.transcript.echo(this.language.echo('look'));
        this.tell(this.language.say('page-changed'));
      }
      if (!isTold) this.show(history.length > 0 ? session.look() : session.begin());
    });
  }

  /** Sends what is typed anywhere within `area` to the command line. */
  takeTypingIn(area: HTMLElement): void {
    drawTyping(this.line, area);
  }

  /** Plays a line, with each command of a chain as a move of its own. The transcript shows `echo` for it. */
  send(line: string, echo?: string): void {
    if (this.host.isStale?.()) return;
    for (const command of this.session.commandsIn(line)) this.make(command, echo);
  }

  /** Shows a message from the page until the story goes on. */
  prompt(text: string): void {
    this.transcript.ask(text);
  }

  /** Does what typing `save` or `load` does, whatever the game's own rules make of those words. */
  request(command: 'save' | 'load'): void {
    if (this.host.isStale?.()) return;
    this.transcript.echo(this.language.echo(command));
    this.carryOut({ kind: 'request', command, argument: '' });
    this.refresh();
  }

  /** The new transcript joins the page only when it has been written, so none of it is read out again. */
  private retell(transcript: Transcript, write: () => void): void {
    const old = this.transcript.element;
    this.transcript = transcript;
    write();
    old.replaceWith(transcript.element);
    this.refresh();
  }

  private make(move: Move, echo?: string): void {
    if (this.host.isStale?.()) return;
    const request = this.play(move, echo);
    if (request) this.carryOut(request);
    else this.playthrough = { ...this.playthrough, moves: [...this.playthrough.moves, move] };
    this.refresh();
  }

  private play(move: Move, echo = wordsOf(this.language, move)): RequestEvent | undefined {
    const { session, transcript } = this;
    if (echo) transcript.echo(echo);
    if (typeof move === 'string') return this.show(session.send(move));
    return 'press' in move ? this.show(session[move.press]()) : this.attempt(() => this.show(session.load(move.load)));
  }

  private show(events: readonly GameEvent[]): RequestEvent | undefined {
    for (const event of events) this.transcript.show(event);
    return events.find((event) => event.kind === 'request');
  }

  private tell(text: string): void {
    this.show([{ kind: 'notice', text }]);
  }

  /** If the work is refused, the transcript says why. */
  private attempt(work: () => void): undefined {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const { message, remedy } of error.problems) this.tell(`${capitalised(message)}. ${capitalised(remedy)}.`);
      this.transcript.scroll();
    }
  }

  private carryOut({ command, argument }: RequestEvent): void {
    const { say } = this.language;
    const name = argument.toLowerCase();
    if (command === 'save') this.attempt(() => this.save(name || say('save-default')));
    else if (command === 'load') this.chooseSave(name);
    else if (command === 'map') this.host.onMap();
    else if (command === 'quit') this.tell(say('page-quit'));
    else this.tell(say(offersAll(this.session.game.world) ? 'page-hint' : 'page-no-hints'));
  }

  /** Keeps a save on the page, and hands it over as a file, which the terminal can load too. */
  private save(name: string): void {
    const { say } = this.language;
    const json = this.session.save();
    const file = `${say('page-save-file', { title: fileStem(this.session.game.world.title) })}.json`;
    putSave(this.saves, name, json);
    download(file, json, 'application/json');
    const previous = previousName(name);
    const before = this.saves.has(previous) ? ` ${say('page-saved-over', { name: previous })}` : '';
    this.tell(say('page-saved', { name, file }) + before);
  }

  private chooseSave(name: string): void {
    const { say } = this.language;
    const fromFile = (): void => chooseFile(async (file) => this.load(await file.slice(0, LARGEST_SAVE).text()));
    const named = this.saves.get(name);
    const kept = [...this.saves].map(([each, json]) => button(each, () => this.load(json)));
    if (named) this.load(named);
    else if (kept.length === 0) fromFile();
    else this.transcript.ask(say('page-load-which'), ...kept, button(say('page-load-file'), fromFile));
  }

  private load(json: string): void {
    this.attempt(() => {
      const { game, language } = this.session;
      const save = readSave(json, language);
      // There is nothing to ask about a save that does not fit, for which this throws.
      restore(game, save);
      // The turn in which the save was asked for is still open, so there is nothing to echo.
      const goOn = (): void => this.make({ load: json }, '');
      if (!seemsForeign(game, save)) return goOn();
      const doubt = capitalised(language.say('save-foreign', { title: save.title }));
      this.transcript.ask(`${doubt}.`, button(language.say('page-load-anyway'), goOn));
    });
  }

  private refresh(): void {
    fill(this.figures, ...figuresOf(this.session));
    this.controls.update(this.session);
    setIdle(this.undoButton, this.session.history.length === 1);
    this.host.onMove(this.playthrough, this.session);
    this.transcript.scroll();
  }
}

function wordsOf({ echo }: Language, move: Move): string {
  if (typeof move === 'string') return move;
  return echo('press' in move ? move.press : 'load');
}
