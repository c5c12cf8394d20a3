/** The files of a game that has several, each with a count of its marks. */
import type { JSX } from 'preact';
import type { Mark } from './editor.js';

interface Props {
  /** The name of each file, by its path. The main one has no path. */
  readonly names: ReadonlyMap<string | undefined, string>;
  readonly shown: string | undefined;
  readonly marks: readonly Mark[];
  readonly onShow: (path: string | undefined) => void;
}

/** A button for each file. */
export function FileTabs({ names, shown, marks, onShow }: Props): JSX.Element {
  return (
    <nav class="file-tabs" aria-label="Files">
      {[...names].map(([path, name]) => {
        const count = marks.filter(({ at, severity }) => at.file === path && severity !== 'note').length;
        return (
          <button key={name} type="button" class="plain" aria-current={path === shown} onClick={() => onShow(path)}>
            {name} {count > 0 && <b>{count}</b>}
          </button>
        );
      })}
    </nav>
  );
}
