/** Has the worker check the work after each pause in typing, and drops every answer that an edit has overtaken. */
import { startWorker } from './assets.js';
import { problemsOf } from './problems.js';
import type { Work } from './work.js';
import type { Analysis, Subject } from './workers/analysis.js';
import type { CheckMessage } from './workers/check.js';

const PAUSE_IN_TYPING = 150;

/** How the check of the present text stands. */
export interface Check {
  /** `waiting` is the moment after an edit, `slow` is a long proof, and `stopped` is one that was cancelled. */
  readonly phase: 'waiting' | 'slow' | 'stopped' | 'done';
  /** Of the present text when `done`, and of the text before while `waiting`. Otherwise absent. */
  readonly analysis?: Analysis | undefined;
  /** The last text that could be read, so that the map and the play pane outlast a slip in typing. */
  readonly subject?: Subject | undefined;
}

/** Runs one check at a time. A proof does not yield, so the only way to cancel it is to end its worker. */
export class Checker {
  private readonly onChange: (check: Check) => void;
  private worker = this.workForer();
  private state: Check = { phase: 'waiting' };
  private timer: ReturnType<typeof setTimeout> | undefined;
  /** What the worker is checking, if it is busy. */
  private running: Work | undefined;
  private wanted: Work | undefined;

  constructor(onChange: (check: Check) => void) {
    this.onChange = onChange;
  }

  /** Checks `work` in place of anything earlier. */
  check(work: Work): void {
    const pause = this.wanted ? PAUSE_IN_TYPING : 0;
    if (this.state.phase === 'slow') this.interrupt();
    this.wanted = work;
    this.set({ ...this.state, phase: 'waiting' });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.interrupt();
      this.running = work;
      this.worker.postMessage(work);
    }, pause);
  }

  /** Gives up on the present text. */
  cancel(): void {
    clearTimeout(this.timer);
    this.interrupt();
    this.set({ phase: 'stopped', subject: this.state.subject });
  }

  /** Ends the worker for good. */
  close(): void {
    clearTimeout(this.timer);
    this.worker.terminate();
  }

  private interrupt(): void {
    if (!this.running) return;
    this.running = undefined;
    this.worker.terminate();
    this.worker = this.workForer();
  }

  private workForer(): Worker {
    const worker = startWorker('check-worker');
    const hear = (message: CheckMessage): void => {
      if (worker === this.worker) this.hear(message);
    };
    worker.onmessage = ({ data }: MessageEvent<CheckMessage>) => hear(data);
    worker.onerror = ({ message }) => hear({ kind: 'done', analysis: { problems: problemsOf(message) } });
    return worker;
  }

  private hear(message: CheckMessage): void {
    const isCurrent = this.running === this.wanted;
    if (message.kind === 'done') this.running = undefined;
    if (!isCurrent) return;
    const analysis = message.kind === 'done' ? message.analysis : undefined;
    const subject = (message.kind === 'done' ? analysis : message)?.subject ?? this.state.subject;
    this.set({ phase: message.kind, analysis, subject });
  }

  private set(state: Check): void {
    this.state = state;
    this.onChange(state);
  }
}
