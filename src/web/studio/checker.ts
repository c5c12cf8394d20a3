/** Has the worker check the work after each pause in typing, and drops every answer that an edit has overtaken. */
import { startWorker } from './assets.js';
import { problemsOf } from './problems.js';
import type { Work } from './work.js';
import type { Analysis, Subject } from './workers/analysis.js';
import type { CheckMessage, CheckRequest } from './workers/check.js';

const PAUSE_IN_TYPING = 150;

/** How the check of the present text stands. */
export interface Check {
  /** `waiting` is the moment after an edit, `slow` is a long proof, and `stopped` is one that was cancelled. */
  readonly phase: 'waiting' | 'slow' | 'stopped' | 'done';
  /** Of the text before while `waiting`, and otherwise of the present one. Until `done`, it lacks the proof. */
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
  private lastWin: CheckRequest['lastWin'];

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
      this.worker.postMessage({ ...work, lastWin: this.lastWin } satisfies CheckRequest);
    }, pause);
  }

  /** Gives up a slow proof. */
  cancel(): void {
    if (this.state.phase !== 'slow') return;
    this.interrupt();
    this.set({ ...this.state, phase: 'stopped' });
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

  private hear({ kind, analysis }: CheckMessage): void {
    const isCurrent = this.running === this.wanted;
    if (kind === 'done') this.running = undefined;
    if (!isCurrent) return;
    this.lastWin = analysis?.report?.walkthroughs[0] ?? this.lastWin;
    this.set({ phase: kind, analysis, subject: analysis?.subject ?? this.state.subject });
  }

  private set(state: Check): void {
    this.state = state;
    this.onChange(state);
  }
}
