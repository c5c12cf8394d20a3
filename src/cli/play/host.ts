/** Runs a session for the command line, and carries out what the engine cannot: saves, hints and the map. */
import type { GameEvent, RequestEvent } from '../../engine/events.js';
import type { Session } from '../../engine/session.js';
import type { Television } from '../../television/television.js';
import { InputError } from '../../world/source.js';
import { capitalised } from '../../world/text.js';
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

  constructor(session: Session, options: HostOptions) {
    this.session = session;
    this.options = options;
  }

  /** Shows the opening. */
  begin(): void {
    for (const event of this.session.begin()) this.options.television.show(event);
  }

  /** Plays one typed line. */
  async send(line: string): Promise<void> {
    const before = this.session.now;
    for (const event of this.session.send(line)) {
      for (const each of event.kind === 'request' ? await this.carryOut(event) : [event])
        this.options.television.show(each);
    }
    const { now, history } = this.session;
    if (this.options.merciful && !now.ending && history.at(-2) === before) {
      const warning = (await import('./advice.js')).mercifulWarning(this.session);
      if (warning) this.tell(warning);
    }
  }

  /** Shows a message that is not part of the story. */
  tell(text: string): void {
    this.options.television.show(notice(text));
  }

  private async carryOut({ command, argument }: RequestEvent): Promise<GameEvent[]> {
    switch (command) {
      case 'quit':
        this.hasQuit = true;
        return [notice('Goodbye.')];
      case 'hint':
        return [notice((await import('./advice.js')).hintText(this.session))];
      case 'map':
        return [{ kind: 'notice', picture: true, text: await this.drawMap() }];
      case 'save':
      case 'load':
        try {
          return await this.useShelf(command, saveName(argument));
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          const opening = command === 'save' ? 'Not saved' : 'Not loaded';
          return error.problems.map(({ message, remedy }) => notice(`${opening}: ${message}. ${capitalised(remedy)}.`));
        }
    }
  }

  private async useShelf(command: 'save' | 'load', name: string): Promise<GameEvent[]> {
    this.shelf ??= await this.options.openShelf();
    if (command === 'load') return [notice(`Loaded "${name}".`), ...this.session.load(this.shelf.take(name))];
    const where = await this.shelf.put(name, this.session.save());
    return [notice(`Saved as "${name}". ${this.options.screen ? where : ''}`.trim())];
  }

  private async drawMap(): Promise<string> {
    const { seenMapText } = await import('../../draw/seen-map.js');
    const { game, now, status } = this.session;
    const { screen } = this.options;
    return seenMapText(
      game.world,
      { here: status.room.id, seen: now.seen },
      screen && { width: screen.columns },
    ).trimEnd();
  }
}

function notice(text: string): GameEvent {
  return { kind: 'notice', text };
}
