/** The play pane for a Python program: its own messages, as a terminal would show them. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Script } from '../../check/program/prove.js';
import { newPlaythrough } from '../player/playthrough.js';
import { startWorker } from './assets.js';
import { Pane } from './pane.js';
import { sentence } from './problems.js';
import type { Work } from './work.js';
import type { ProgramPlay, ProgramView } from './workers/program-play.js';

const PAUSE_IN_TYPING = 300;

type Play = Omit<ProgramPlay, 'text' | 'winLine'>;

interface Props {
  readonly work: Work;
  /** A play to change to. Each new object is played once. */
  readonly replay: Script | undefined;
  readonly tools: ComponentChildren;
}

/** The lines are played again after each edit, so that the author keeps their place. */
export function ProgramPane({ work, replay, tools }: Props): JSX.Element {
  const begun = (script?: Script): Play => ({ seed: newPlaythrough().seed, typed: [], ...script });
  const [play, setPlay] = useState(() => begun(replay));
  useLayoutEffect(() => replay && setPlay(({ seed }) => ({ seed, ...replay })), [replay]);
  const { view, isBusy } = useView(work, play);
  const log = useRef<HTMLDivElement>(null);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const toEnd = (): void => log.current?.scrollTo(0, log.current.scrollHeight);
    // A pane that was hidden behind a tab has no size, and could not be scrolled then.
    const observer = new ResizeObserver(toEnd);
    if (log.current) observer.observe(log.current);
    return () => observer.disconnect();
  }, [view, isBusy]);

  const isOver = view?.isOver && !isBusy;
  const played = isBusy ? play.typed : play.typed.slice(0, view?.played);
  const type = (typed: readonly string[]): void => setPlay({ ...play, typed, wantsHint: false });
  // The Enter key clicks the button too. A sandboxed frame may not let the form be submitted.
  const send = (event: Event): void => {
    event.preventDefault();
    if (!input.current || isOver) return;
    type([...played, input.current.value]);
    input.current.value = '';
  };
  const tool = (label: string, act: () => void): JSX.Element => (
    <button type="button" class="plain" onClick={act}>
      {label}
    </button>
  );
  const toolbar = (
    <>
      {tools}
      {tool('Undo', () => type(played.slice(0, -1)))}
      {tool('Restart', () => setPlay(begun()))}
    </>
  );
  return (
    <Pane title="Play" tools={toolbar}>
      <div class="pane-body">
        <div class="player">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div class="transcript" role="log" aria-label="Story" aria-busy={isBusy} tabIndex={0} ref={log}>
            <pre>{view?.turns.map(({ line, output }) => [line !== undefined && <kbd>{`${line}\n`}</kbd>, output])}</pre>
            {view && <Afterword view={view} />}
            {isBusy && <p class="aside running">{play.wantsHint ? 'Looking for a hint…' : 'Running…'}</p>}
          </div>
          <div class="dock">
            <form class="command-line">
              <input
                ref={input}
                aria-label="Command"
                placeholder={isOver ? 'It has ended' : 'Your answer'}
                autocomplete="off"
                autocapitalize="none"
                spellcheck={false}
                enterkeyhint="send"
              />
              <button type="submit" class="plain" onClick={send}>
                Enter
              </button>
              {tool('Hint', () => setPlay({ ...play, wantsHint: true }))}
            </form>
          </div>
        </div>
      </div>
    </Pane>
  );
}

function Afterword({ view: { mishap, isOver, hint } }: { view: ProgramView }): JSX.Element {
  return (
    <>
      {mishap && (
        <div class="mishap">
          <p class={mishap.isProgramsFault ? 'danger' : 'refusal'}>
            {sentence(mishap.at ? `on line ${mishap.at.line}, ${mishap.message}` : mishap.message)}
          </p>
          {mishap.label && <p class="aside">{mishap.label}</p>}
          <p>
            <b>Fix:</b> {mishap.fix}
          </p>
        </div>
      )}
      {isOver && !mishap && <p class="aside">The program has ended.</p>}
      {hint && <p class="aside">{hint}</p>}
    </>
  );
}

/** Has a worker play. A turn does not yield, so a worker whose answer has been overtaken is ended. */
function useView({ text, corrections }: Work, play: Play): { view: ProgramView | undefined; isBusy: boolean } {
  const [answer, setAnswer] = useState<{ view: ProgramView; play: Play; text: string }>();
  const worker = useRef<Worker | undefined>(undefined);
  const asked = useRef<Play | undefined>(undefined);
  const winLine = corrections?.winLine;
  useLayoutEffect(() => {
    const isEdit = asked.current === play;
    asked.current = play;
    let isRunning = false;
    const ask = (): void => {
      isRunning = true;
      worker.current ??= startWorker('check-worker');
      worker.current.onmessage = ({ data: view }: MessageEvent<ProgramView>) => {
        isRunning = false;
        setAnswer({ view, play, text });
      };
      worker.current.postMessage({ ...play, text, winLine, wantsHint: play.wantsHint && !isEdit });
    };
    const timer = setTimeout(ask, isEdit ? PAUSE_IN_TYPING : 0);
    return () => {
      clearTimeout(timer);
      if (!isRunning) return;
      worker.current?.terminate();
      worker.current = undefined;
    };
  }, [text, winLine, play]);
  useEffect(() => () => worker.current?.terminate(), []);
  return { view: answer?.view, isBusy: answer?.play !== play || answer.text !== text };
}
