/** Runs a session for the command line, and carries out what the engine cannot: saves, hints and the map. */

import type { GameEvent, RequestEvent } from '../../engine/events.js';
import { hiddenAt } from '../../engine/moment.js';
import { restore, seemsForeign } from '../../engine/restore.js';
import { readSave } from '../../engine/save.js';
import type { Session } from '../../engine/session.js';
import type { Television } from '../../television/television.js';
import type { MessageKey, Parts } from '../../world/language/language.js';
import { InputError, inputError } from '../../world/source.js';
import { BAD_INPUT, FileError } from '../failure.js';
import { type SaveShelf, saveName } from './shelf.js';

/** What a host needs besides the session. */
export interface HostOptions {
  readonly television: Television<GameEvent>;
  /** Called at the first `save` or `load`. */
  readonly openShelf: () => Promise<SaveShelf>;
  readonly merciful?: boolean | undefined;
  /** The terminal, if there is one. Without it, the output holds nothing that depends on the machine. */
  readonly screen?: { readonly columns: number } | undefined;
}

/** Passes lines to a session, and its events to a television. */
export class Host {
  /** Set once the player has typed `quit`. */
  hasQuit = false;
  readonly session: Session;
  private readonly options: HostOptions;
  private shelf: SaveShelf | undefined;
  private commandsPlayed = 0;
  /** Whether the last command was a save or a load that was refused. */
  private hasFailed = false;
  /** The last request that was held back, and the command at which repeating it would carry it out. */
  private heldBack: { readonly request: string; readonly line: number } | undefined;

  constructor(session: Session, options: HostOptions) {
    this.session = session;
    this.options = options;
  }

  /** Shows the opening. */
  begin(): void {
    for (const event of this.session.begin()) this.options.television.show(event);
  }

  /** Plays one typed line. The rest of a chain is dropped after a warning, or a save that was not made. */
  async send(line: string): Promise<void> {
    for (const command of this.session.commandsIn(line)) {
      const before = this.session.now;
      this.commandsPlayed++;
      this.hasFailed = false;
      for (const event of this.session.send(command)) {
        for (const each of event.kind === 'request' ? await this.carryOut(event) : [event])
          this.options.television.show(each);
      }
      const { now, history } = this.session;
      const isNewTurn = !now.ending && history.at(-2) === before;
      const warning = this.options.merciful && isNewTurn && (await import('./advice.js')).mercifulWarning(this.session);
      if (warning) this.tell(warning);
      if (warning || this.hasFailed) return;
    }
  }

  /** Shows a message that is not part of the story. */
  tell(text: string): void {
    this.options.television.show(notice(text));
  }

  private async carryOut({ command, argument }: RequestEvent): Promise<GameEvent[]> {
    const { language } = this.session;
    switch (command) {
      case 'quit':
        this.hasQuit = true;
        return [notice(language.say('goodbye'))];
      case 'hint':
        return [notice((await import('./advice.js')).hintText(this.session))];
      case 'map':
        return [{ kind: 'notice', picture: true, text: await this.drawMap() }];
      case 'save':
      case 'load':
        try {
          this.shelf ??= await this.options.openShelf();
          return await this[command](this.shelf, saveName(language, command, argument));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          this.hasFailed = true;
          // Play goes on, but a script must be able to tell that its save was not written.
          if (error instanceof FileError) process.exitCode = BAD_INPUT;
          const key = command === 'save' ? 'not-saved' : 'not-loaded';
          return error.problems.map(({ message, remedy }) => notice(language.say(key, { problem: message, remedy })));
        }
    }
  }

  private async save(shelf: SaveShelf, name: string): Promise<GameEvent[]> {
    const json = this.session.save();
    if (this.options.merciful && (await import('./advice.js')).isDeadEnd(this.session)) {
      this.askFirst(`save ${name}`, 'save-doomed', 'save-doomed-remedy');
    }
    const where = await shelf.put(name, json);
    return [notice(`${this.session.language.say('saved', { name })} ${this.options.screen ? where : ''}`.trim())];
  }

  private load(shelf: SaveShelf, name: string): GameEvent[] {
    const json = shelf.take(name);
    const save = readSave(json, this.session.language);
    if (seemsForeign(this.session.game, save)) {
      // There is nothing to ask about a save that does not fit, for which this throws.
      restore(this.session.game, save);
      this.askFirst(`load ${name}`, 'save-foreign', 'save-retitled-remedy', { title: save.title });
    }
    return [notice(this.session.language.say('loaded', { name })), ...this.session.load(json)];
  }

  /** Throws an `InputError`, unless the command before was this same request, and was held back. */
  private askFirst(request: string, doubt: MessageKey, remedy: MessageKey, parts?: Parts): void {
    if (this.heldBack?.request === request && this.heldBack.line === this.commandsPlayed) return;
    this.heldBack = { request, line: this.commandsPlayed + 1 };
    const { say } = this.session.language;
    throw inputError(say(doubt, parts), say(remedy));
  }

  private async drawMap(): Promise<string> {
    const { seenMapText } = await import('../../draw/seen-map.js');
    const { game, now, status } = this.session;
    const { screen } = this.options;
    return seenMapText(
      game.world,
      { here: status.room.id, seen: now.seen, isHidden: hiddenAt(game, now) },
      screen && { width: screen.columns },
    ).trimEnd();
  }
}

function notice(text: string): GameEvent {
  return { kind: 'notice', text };
}
