/** The first screen: it asks for a draft, and offers the work that is kept and the examples. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { keep, recall } from '../shared/browser.js';
import { asset } from './assets.js';
import { Brand } from './brand.js';
import { LONGEST_TEXT } from './limits.js';
import { useStudio } from './studio.js';
import type { Work } from './work.js';
import { WorkList } from './work-list.js';

/** The name under which the box's text is kept, until it is checked. */
const TYPED = 'typed';

/** `given` is the file that the command was given, if any. */
export function Welcome({ given }: { given: Work | undefined }): JSX.Element {
  const studio = useStudio();
  const examples = useMemo(() => asset('examples'), []);
  const [typed, setTyped] = useState(() => String(recall(TYPED) ?? ''));
  const type = (text: string): void => {
    setTyped(text);
    keep(TYPED, text);
  };
  const check = (): void => {
    if (typed.length <= LONGEST_TEXT) type('');
    studio.openText('', typed);
  };
  useLayoutEffect(() => {
    document.title = 'Roomwright studio';
  }, []);
  const onPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData('text') ?? '';
    if (typed.trim() !== '' || pasted.trim() === '') return;
    event.preventDefault();
    studio.openText('', pasted);
  };
  return (
    <main class="welcome">
      <p class="brand">
        <Brand />
      </p>
      <h1>Find the holes in your text adventure</h1>
      <p class="lead">
        Roomwright draws your map, tries every way to play it, and shows where a player gets stuck and how to fix it.
      </p>
      <div class="invitation">
        <textarea
          aria-label="Your pseudocode, Python or maze"
          placeholder="Paste your pseudocode, Python or maze here, or drop a .docx, .pptx, .pdf, .drawio, .py or .txt file. A teacher can drop a whole class’s zip."
          spellcheck={false}
          value={typed}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onPaste={onPaste}
        />
        <div class="actions">
          <button type="button" class="primary" onClick={check}>
            Check it
          </button>
          <button type="button" onClick={studio.chooseFile}>
            Choose a file
          </button>
          <p>It stays on this computer. Python runs inside this page, and can reach nothing outside it.</p>
        </div>
      </div>
      <WorkList given={given} />
      <h2 class="caption">Or start from an example</h2>
      <ul class="examples">
        {examples.map(({ name, title, blurb, text, parts }) => (
          <li key={name}>
            <button type="button" onClick={() => studio.openText(name, text, parts)}>
              <b>{title}</b>
              <span>{blurb}</span>
            </button>
          </li>
        ))}
      </ul>
    </main>
  );
}
