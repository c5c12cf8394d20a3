/** An adventure being played on a page. The exported game and the studio's play pane are both one of these. */
import type { GameEvent, RequestEvent } from '../../engine/events.js';
import { restore, seemsForeign } from '../../engine/restore.js';
import { previousName, putSave, readSave } from '../../engine/save.js';
import { Session } from '../../engine/session.js';
import { InputError } from '../../world/source.js';
import { capitalised } from '../../world/text.js';
import type { World } from '../../world/world.js';
import { chooseFile, download, fileStem } from '../shared/browser.js';
import { button, element, fill, setIdle } from '../shared/element.js';
import { commandLine, drawTyping } from './command-line.js';
import { Controls } from './controls.js';
import { figuresOf } from './figures.js';
import { historyIn, type Place, stepsOf } from './place.js';
import type { Move, Playthrough } from './playthrough.js';
import { Transcript } from './transcript.js';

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
  private readonly undoButton = button('Undo', () => this.make({ press: 'undo' }), { class: 'plain' });
  readonly toolbar = element(
    'div',
    { class: 'toolbar' },
    this.undoButton,
    button('Restart', () => this.make({ press: 'restart' }), { class: 'plain' }),
  );
  private readonly figures = element('div', { class: 'figures' });
  private readonly controls = new Controls((command, echo) => this.send(command, echo));
  private readonly line = commandLine({
    send: (typed) => this.send(typed),
    complete: (typed) => this.session.complete(typed),
    history: () => this.transcript.commands,
  });
  private readonly host: Host;
  private transcript = new Transcript();
  /** The saves that were made here, by name. */
  private saves = new Map<string, string>();
  private playthrough!: Playthrough;
  /** The game as it stands. `open` and `resume` each replace it. */
  session!: Session;

  constructor(world: World, playthrough: Playthrough, host: Host) {
    this.host = host;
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
  open(world: World, playthrough: Playthrough): void {
    this.playthrough = playthrough;
    this.session = new Session(world, playthrough);
    this.retell(new Transcript(), () => {
      this.show(this.session.begin());
      for (const move of playthrough.moves) this.play(move);
    });
  }

  /** Goes on from a place, which an earlier version of the game may have left. Nothing is played again. */
  resume({ seed, story, steps, saves }: Place): void {
    const session = new Session(this.session.game.world, { seed });
    const { history, misfit } = historyIn(session.game, steps);
    if (history.length > 0) session.resume(history);
    this.saves = new Map(saves);
    this.playthrough = { seed, moves: [] };
    this.session = session;
    const isTold = !misfit && story.length > 0;
    this.retell(new Transcript(story, isTold ? session.status : undefined), () => {
      if (misfit) {
        putSave(this.saves, 'old version', JSON.stringify(misfit));
        this.transcript.echo('look');
        this.tell('The game has changed, and some of your place does not fit it. If you get stuck, restart.');
      }
      if (!isTold) this.show(history.length > 0 ? session.look() : session.begin());
    });
  }

  /** Sends what is typed anywhere within `area` to the command line. */
  takeTypingIn(area: HTMLElement): void {
    drawTyping(this.line, area);
  }

  /** Plays a line. The transcript shows `echo` for it. */
  send(line: string, echo?: string): void {
    this.make(line, echo);
  }

  /** Shows a message from the page until the story goes on. */
  prompt(text: string): void {
    this.transcript.ask(text);
  }

  /** Does what typing `save` or `load` does, whatever the game's own rules make of those words. */
  request(command: 'save' | 'load'): void {
    if (this.host.isStale?.()) return;
    this.transcript.echo(command);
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

  private play(move: Move, echo = wordsOf(move)): RequestEvent | undefined {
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
    const name = argument.toLowerCase();
    if (command === 'save') this.attempt(() => this.save(name || 'default'));
    else if (command === 'load') this.chooseSave(name);
    else if (command === 'map') this.host.onMap();
    else if (command === 'quit') this.tell('To stop playing, just close this page.');
    else this.tell('There are no hints on this page, but the buttons below show all that you can do here.');
  }

  /** Keeps a save on the page, and hands it over as a file, which the terminal can load too. */
  private save(name: string): void {
    const json = this.session.save();
    const file = `${fileStem(this.session.game.world.title)}-save.json`;
    putSave(this.saves, name, json);
    download(file, json, 'application/json');
    const previous = previousName(name);
    this.tell(
      `Saved as "${name}", and as ${file}.${this.saves.has(previous) ? ` The save before is "${previous}".` : ''}`,
    );
  }

  private chooseSave(name: string): void {
    const fromFile = (): void => chooseFile(async (file) => this.load(await file.slice(0, LARGEST_SAVE).text()));
    const named = this.saves.get(name);
    const kept = [...this.saves].map(([each, json]) => button(each, () => this.load(json)));
    if (named) this.load(named);
    else if (kept.length === 0) fromFile();
    else this.transcript.ask('Load which save?', ...kept, button('A file…', fromFile));
  }

  private load(json: string): void {
    this.attempt(() => {
      const { game } = this.session;
      const save = readSave(json);
      // There is nothing to ask about a save that does not fit, for which this throws.
      restore(game, save);
      // The turn in which the save was asked for is still open, so there is nothing to echo.
      const goOn = (): void => this.make({ load: json }, '');
      if (!seemsForeign(game, save)) return goOn();
      this.transcript.ask(`The save is from another game, "${save.title}".`, button('Load it all the same', goOn));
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

function wordsOf(move: Move): string {
  if (typeof move === 'string') return move;
  return 'press' in move ? move.press : 'load';
}
