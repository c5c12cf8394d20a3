/** A maze's battle on a page, with the controls of a video player. It draws events only as it shows them. */
import { battleEvents } from '../../battle/battle.js';
import type { BattleEvent } from '../../battle/events.js';
import type { ListedMaze } from '../page.js';
import { button, element, fill, setIdle } from '../shared/element.js';
import { Commentary } from './commentary.js';
import { Stage } from './stage.js';

/** How long one event is shown at normal speed. */
const EVENT_MILLISECONDS = 900;

const SPEEDS = [0.5, 1, 2, 4, 16];

/** One showing of a battle, from its first event. */
interface Showing {
  readonly events: Iterator<BattleEvent, unknown>;
  readonly stage: Stage;
  readonly commentary: Commentary;
}

/** The stage, the commentary and the controls. It opens paused, at the door of the first room. */
export class Broadcast {
  private readonly screen = element('div', { class: 'screen' });
  private readonly playButton = button('Play', () => this.toggle(), { class: 'primary' });
  private readonly stepButton = button('Step', () => this.step());
  private readonly speed = element(
    'select',
    { 'aria-label': 'Speed' },
    ...SPEEDS.map((value) => element('option', { value, selected: value === 1 }, `${value}×`)),
  );
  readonly element = element(
    'div',
    { class: 'broadcast' },
    this.screen,
    element(
      'div',
      { class: 'remote', role: 'group', 'aria-label': 'Playback' },
      this.playButton,
      this.stepButton,
      this.speed,
      button('Restart', () => this.restart()),
    ),
  );
  private readonly maze: ListedMaze;
  private showing: Showing | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(maze: ListedMaze) {
    this.maze = maze;
    this.restart();
  }

  /** Stops the clock. */
  pause(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.playButton.textContent = this.showing ? 'Play' : 'Replay';
    this.showing?.commentary.element.setAttribute('aria-live', 'polite');
  }

  private restart(): void {
    const [stage, commentary] = [new Stage(this.maze.rooms.length), new Commentary()];
    this.showing = { events: battleEvents(this.maze), stage, commentary };
    fill(this.screen, stage.element, commentary.element);
    this.step();
  }

  private toggle(): void {
    if (this.timer !== undefined) {
      this.pause();
      return;
    }
    if (!this.showing) this.restart();
    this.playButton.textContent = 'Pause';
    this.play();
  }

  private play(): void {
    const speed = Number(this.speed.value);
    // Speech cannot keep up with a faster battle, and would still be reading long after its end.
    this.showing?.commentary.element.setAttribute('aria-live', speed > 1 ? 'off' : 'polite');
    this.timer = setTimeout(() => this.play(), EVENT_MILLISECONDS / speed);
    this.showNext();
  }

  private step(): void {
    this.pause();
    this.showNext();
  }

  private showNext(): void {
    if (!this.showing) return;
    const { events, stage, commentary } = this.showing;
    const { done, value: event } = events.next();
    if (done) return;
    const isLast = event.kind === 'win' || event.kind === 'game-over';
    if (isLast) {
      commentary.element.setAttribute('aria-live', 'polite');
      this.showing = undefined;
      this.pause();
    }
    stage.show(event);
    commentary.show(event);
    setIdle(this.stepButton, isLast);
  }
}
