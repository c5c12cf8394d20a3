/** The line in which commands are typed, with history on the arrow keys and completion on Tab. */
import type { Language } from '../../world/language/language.js';
import { element } from '../shared/element.js';

/** What the line needs from the game. */
export interface CommandLineOptions {
  readonly send: (line: string) => void;
  readonly complete: (line: string) => readonly string[];
  /** The lines played so far, oldest first. */
  readonly history: () => readonly string[];
}

/** A form that sends each line that is entered. */
export function commandLine({ say }: Language, { send, complete, history }: CommandLineOptions): HTMLFormElement {
  const input = element('input', {
    'aria-label': say('page-command'),
    placeholder: say('page-prompt'),
    autocomplete: 'off',
    autocapitalize: 'none',
    spellcheck: 'false',
    enterkeyhint: 'send',
  });
  const hint = element('span', { class: 'hint', 'aria-hidden': true });
  const enter = element('button', { class: 'plain' }, say('page-enter'));
  const form = element('form', { class: 'command-line' }, input, hint, enter);
  let stepsBack = 0;
  let unsent = '';

  const endings = (): readonly string[] => (input.value.trim() ? complete(input.value) : []);
  const setLine = (line: string): void => {
    if (input.value !== line) input.value = line;
    const options = endings().filter((option) => option !== line);
    hint.textContent = options.length > 0 ? say('page-tab', { options: options.join(' · ') }) : '';
  };
  const walkHistory = (by: number): void => {
    const lines = history();
    if (stepsBack === 0) unsent = input.value;
    stepsBack = Math.max(0, Math.min(lines.length, stepsBack + by));
    setLine(lines[lines.length - stepsBack] ?? unsent);
  };

  input.addEventListener('input', () => setLine(input.value));
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    const finished = event.key === 'Tab' && !event.shiftKey ? sharedOpening(endings()) : '';
    // With nothing to complete, Tab moves on as usual, so the keyboard is never trapped here.
    if (finished.length > input.value.length) setLine(finished);
    else if (event.key === 'ArrowUp') walkHistory(1);
    else if (event.key === 'ArrowDown') walkHistory(-1);
    else return;
    event.preventDefault();
  });
  // The Enter key clicks this button too. A sandboxed frame may not let the form be submitted.
  enter.addEventListener('click', (event) => {
    event.preventDefault();
    const line = input.value.trim();
    stepsBack = 0;
    setLine('');
    if (line) send(line);
  });
  return form;
}

/** The longest text with which all the options start. */
function sharedOpening([first = '', ...rest]: readonly string[]): string {
  let opening = first;
  while (!rest.every((option) => option.startsWith(opening))) opening = opening.slice(0, -1);
  return opening;
}

/**
 * Lets the player type at any time without first clicking in the line. Otherwise the keyboard
 * stays on the last button clicked within `area`, and each space presses it again.
 */
export function drawTyping(form: HTMLFormElement, area: HTMLElement): void {
  const focus = (): void => form.querySelector('input')?.focus();
  area.addEventListener('click', ({ detail, target }) => {
    // A click made with a key has no detail. On a phone, the focus would raise a keyboard over the buttons.
    if (detail > 0 && target instanceof HTMLButtonElement && hasMouse()) focus();
  });
  area.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
    if (/^\S$/u.test(key) && !ctrlKey && !metaKey) focus();
  });
}

/** Whether a mouse is the main pointer, so that the keyboard is likely to be a real one. */
export function hasMouse(): boolean {
  return matchMedia('(pointer: fine)').matches;
}
