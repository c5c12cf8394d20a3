/** The bar above an open piece of work: its name, whether it is safe, and the ways in and out. */

import type { JSX } from 'preact';
import { download } from '../shared/browser.js';
import { Banner, Difference } from './banner.js';
import { Brand } from './brand.js';
import type { Check } from './checker.js';
import { DownloadMenu } from './download-menu.js';
import { type Product, productsOf, textProduct, zipProduct } from './products.js';
import { useStudio } from './studio.js';
import type { GameFiles } from './use-game-files.js';
import type { OpenWork } from './use-open-work.js';
import { START } from './use-route.js';
import { titleOf } from './work.js';

interface Props {
  readonly files: GameFiles;
  /** The path of the file in the editor, unless it is the main one. */
  readonly shown: string | undefined;
  readonly check: Check;
}

/** The bar, and under it a warning when the work is not being kept, or has been changed elsewhere. */
export function TopBar({ files, shown, check: { phase, analysis, subject } }: Props): JSX.Element {
  const { work, editor, keeping, announcement, dismiss } = mostPressing([...files.opens.values()]);
  const studio = useStudio();
  const text = textProduct((files.opens.get(shown) as OpenWork).work, subject);
  const current = phase === 'waiting' ? undefined : analysis;
  const save = ({ name, type, make, supplied = [] }: Product): void =>
    studio.attempt(() => {
      download(name, make(), type);
      const hasHoles = type === 'text/html' && current?.report?.verdict === 'has-holes';
      const holes = hasHoles ? ', but the game in it still has holes. See the findings' : '';
      if (hasHoles || supplied.length > 0) studio.notify([`${name} is downloaded${holes}.`, ...supplied].join(' '));
    });
  const rescue = ['Download my text', () => save(textProduct(work, subject))] as const;
  const takeBack = (before: string): void => {
    editor.replace(before);
    dismiss();
  };
  return (
    <header>
      <div class="top-bar">
        <a class="brand" href={START} title="Your work, and the examples">
          <Brand />
        </a>
        <div class="naming">
          <h1>{titleOf(files.work)}</h1>
          <p data-keeping={keeping.kind}>{keeping.label}</p>
        </div>
        <button type="button" class="plain" onClick={studio.chooseFile}>
          Open
        </button>
        <DownloadMenu
          products={[text, ...zipProduct(files), ...(current ? productsOf(files, current) : [])]}
          onChoose={save}
        />
      </div>
      <div role="alert">
        {keeping.why && (
          <Banner text={keeping.why} actions={[...(keeping.actions ?? []), rescue]}>
            {keeping.theirs !== undefined && (
              <Difference before={keeping.theirs} after={work.text} summary="− is in the file, + is yours" isOpen />
            )}
          </Banner>
        )}
        {announcement && !keeping.why && (
          <Banner
            text={announcement.message}
            actions={[
              ['Go back to the earlier text', () => takeBack(announcement.before)],
              ['Close', dismiss],
            ]}
          >
            <Difference before={announcement.before} after={announcement.after} summary="What changed" />
          </Banner>
        )}
      </div>
    </header>
  );
}

/** The file that has most to tell the author. With nothing to tell, it is the first. */
function mostPressing(opens: readonly OpenWork[]): OpenWork {
  const urgency = ({ keeping, announcement }: OpenWork): number =>
    (keeping.why ? 4 : 0) + (announcement ? 2 : 0) + (keeping.kind === 'kept' ? 0 : 1);
  return opens.reduce((most, open) => (urgency(open) > urgency(most) ? open : most));
}
