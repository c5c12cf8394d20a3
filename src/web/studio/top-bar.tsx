/** The bar above an open piece of work: its name, whether it is safe, and the ways in and out. */
import type { JSX } from 'preact';
import { download } from '../shared/browser.js';
import { Banner } from './banner.js';
import { Brand } from './brand.js';
import type { Check } from './checker.js';
import { DownloadMenu } from './download-menu.js';
import { type Product, productsOf, textProduct } from './products.js';
import type { Keeping } from './saving/keeper.js';
import { useStudio } from './studio.js';
import { START } from './use-route.js';
import { titleOf, type Work } from './work.js';

interface Props {
  readonly work: Work;
  readonly check: Check;
  readonly keeping: Keeping;
}

/** The bar, and under it a warning when the work is not being kept. */
export function TopBar({ work, check: { phase, analysis, subject }, keeping }: Props): JSX.Element {
  const studio = useStudio();
  const text = textProduct(work, subject);
  const current = phase === 'waiting' ? undefined : analysis;
  const save = ({ name, type, make }: Product): void =>
    studio.attempt(() => {
      download(name, make(), type);
      if (type !== 'text/html' || current?.report?.verdict !== 'has-holes') return;
      studio.notify(`${name} is downloaded, but the game in it still has holes. See the findings.`);
    });
  const rescue = ['Download my text', () => save(text)] as const;
  return (
    <header>
      <div class="top-bar">
        <a class="brand" href={START} title="Your work, and the examples">
          <Brand />
        </a>
        <div class="naming">
          <h1>{titleOf(work)}</h1>
          <p data-keeping={keeping.kind}>{keeping.label}</p>
        </div>
        <button type="button" class="plain" onClick={studio.chooseFile}>
          Open
        </button>
        <DownloadMenu products={[text, ...(current ? productsOf(work, current) : [])]} onChoose={save} />
      </div>
      <div role="alert">
        {keeping.kind === 'failed' && <Banner text={keeping.why} actions={[rescue]} />}
        {keeping.kind === 'conflict' && (
          <Banner
            text={`Another program changed ${work.name} while you were typing, so your edit is not saved.`}
            actions={[rescue, ['Load the changed file', keeping.takeTheirs]]}
          />
        )}
      </div>
    </header>
  );
}
