/** Gives a component an editor, for as long as it is shown. */
import { useEffect, useState } from 'preact/hooks';
import { looksLikeMaze } from '../../../read/maze/index.js';
import { looksLikeGame } from '../../../read/source.js';
import { useStudio } from '../studio.js';
import { isGameFile, type Work } from '../work.js';
import { Editor } from './editor.js';

/** An editor that starts with the text of `opened`. */
export function useEditor(opened: Work, onChange: (text: string) => void): Editor {
  const studio = useStudio();
  // A draft pasted over a game is new work. As an edit, it would replace the game and be read as bad YAML.
  const onPasteOverAll = (pasted: string): boolean => {
    const kind = isGameFile(opened) ? 'game' : kindOf(opened.text);
    const isOtherWork = opened.name !== '' && pasted.includes('\n') && kindOf(pasted) !== kind;
    if (isOtherWork) studio.openText('', pasted);
    return isOtherWork;
  };
  const [editor] = useState(() => new Editor(opened.text, { onChange, onPasteOverAll }));
  useEffect(() => () => editor.destroy(), [editor]);
  return editor;
}

function kindOf(text: string): 'game' | 'maze' | 'draft' {
  if (looksLikeGame(text)) return 'game';
  return looksLikeMaze(text) ? 'maze' : 'draft';
}
