/** An adventure being played on a page. The exported game and the studio's play pane are both one of these. */
import type { RequestEvent } from '../../engine/events.js';
import { Session } from '../../engine/session.js';
import { InputError } from '../../world/source.js';
import { capitalised } from '../../world/text.js';
import type { World } from '../../world/world.js';
import { chooseFile, download, fileStem } from '../shared/browser.js';
import { button, element, fill, setIdle } from '../shared/element.js';
import { commandLine } from './command-line.js';
import { Controls } from './controls.js';
import { figuresOf } from './figures.js';
import { type Move, type Playthrough, saveOf } from './playthrough.js';
import { Transcript } from './transcript.js';

/** The largest file that is read as a save. */
const LARGEST_SAVE = 4 * 1024 * 1024;

/** The page around a player. */
export interface Host {
  /** Called once a game is open, and after each move. */
  readonly onMove: (playthrough: Playthrough, session: Session) => void;
  /** Called when the player types `map`. */
  readonly onMap: () => void;
}

/** The transcript, the buttons and the command line. The host places `element` and `toolbar`. */
export class Player {
  readonly element = element('div', { class: 'player' });
  private readonly undoButton = button('Undo', () => this.send('undo'), { class: 'plain' });
  readonly toolbar = element(
    'div',
    { class: 'toolbar' },
    this.undoButton,
    button('Restart', () => this.send('restart'), { class: 'plain' }),
  );
  private readonly figures = element('div', { class: 'figures' });
  private readonly controls = new Controls((command, echo) => this.send(command, echo));
  private readonly host: Host;
  private transcript = new Transcript();
  private playthrough: Playthrough;
  private session: Session;

  constructor(world: World, playthrough: Playthrough, host: Host) {
    this.host = host;
    const line = commandLine({
      send: (typed) => this.send(typed),
      complete: (typed) => this.session.complete(typed),
      history: () => this.playthrough.moves.filter((move) => typeof move === 'string'),
    });
    const dock = element('div', { class: 'dock' }, this.figures, this.controls.element, line);
    fill(this.element, this.transcript.element, dock);
    this.playthrough = playthrough;
    this.session = new Session(world, playthrough);
    this.catchUp();
    new ResizeObserver(() => this.transcript.scroll()).observe(this.element);
  }

  /** Changes to another game, or to another play of this one. */
  open(world: World, playthrough: Playthrough): void {
    this.playthrough = playthrough;
    this.session = new Session(world, playthrough);
    this.catchUp();
  }

  /** Plays a line. The transcript shows `echo` for it. */
  send(line: string, echo = line): void {
    const request = this.play(line, echo);
    if (request) this.carryOut(request);
    else this.record(line);
    this.refresh();
  }

  /** Adds a message from the page to the story. */
  tell(text: string): void {
    this.transcript.show({ kind: 'notice', text });
    this.transcript.scroll();
  }

  /** Hands the player a save, which the terminal can load too. */
  downloadSave(): void {
    const save = saveOf(this.session);
    const name = `${fileStem(this.session.game.world.title)}-save.json`;
    if (save) download(name, save, 'application/json');
    this.tell(save ? `Saved as ${name}.` : 'The game is over, so there is nothing to save. Undo or restart first.');
  }

  /** Asks for a save, and goes on from it. */
  chooseSave(): void {
    chooseFile(async (file) => {
      const save = await file.slice(0, LARGEST_SAVE).text();
      if (this.load(save)) this.record({ load: save });
      this.refresh();
    });
  }

  /** Plays the moves so far into a new transcript. It joins the page afterwards, so none of it is read out again. */
  private catchUp(): void {
    const old = this.transcript.element;
    const { moves, save } = this.playthrough;
    this.transcript = new Transcript();
    for (const event of this.session.begin()) this.transcript.show(event);
    for (const move of moves) {
      if (typeof move === 'string') this.play(move, move);
      else this.load(move.load);
    }
    this.playthrough = { ...this.playthrough, save: undefined };
    if (save && save !== saveOf(this.session) && this.load(save)) this.record({ load: save });
    old.replaceWith(this.transcript.element);
    this.refresh();
  }

  private play(line: string, echo: string): RequestEvent | undefined {
    this.transcript.echo(echo);
    const events = this.session.send(line);
    for (const event of events) this.transcript.show(event);
    return events.find((event) => event.kind === 'request');
  }

  /** Returns whether the save could be loaded. If not, the transcript says why. */
  private load(save: string): boolean {
    this.transcript.echo('load');
    try {
      for (const event of this.session.load(save)) this.transcript.show(event);
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const { message, remedy } of error.problems) this.tell(`${capitalised(message)}. ${capitalised(remedy)}.`);
      return false;
    }
  }

  private carryOut({ command }: RequestEvent): void {
    if (command === 'save') this.downloadSave();
    else if (command === 'load') this.chooseSave();
    else if (command === 'map') this.host.onMap();
    else if (command === 'quit') this.tell('To stop playing, just close this page.');
    else this.tell('There are no hints on this page, but the buttons below show all that you can do here.');
  }

  private record(move: Move): void {
    this.playthrough = { ...this.playthrough, moves: [...this.playthrough.moves, move] };
  }

  private refresh(): void {
    fill(this.figures, ...figuresOf(this.session));
    this.controls.update(this.session);
    setIdle(this.undoButton, this.session.history.length === 1);
    this.host.onMove(this.playthrough, this.session);
    this.transcript.scroll();
  }
}
