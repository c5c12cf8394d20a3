/** Lets a file be dropped, or pasted, anywhere on the page. */
import { useEffect, useState } from 'preact/hooks';

/** Hands each such file to `onFile`. Returns whether one is being dragged over the page now. */
export function useDroppedFile(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const take = (event: Event, transfer: DataTransfer | null): void => {
      const file = transfer?.files[0];
      if (!file) return;
      event.preventDefault();
      onFile(file);
    };
    const hover = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(true);
    };
    const drop = (event: DragEvent): void => {
      setDragging(false);
      take(event, event.dataTransfer);
    };
    // Word puts a picture of the copied text beside the text itself.
    const paste = (event: ClipboardEvent): void => {
      if (!event.clipboardData?.types.includes('text/plain')) take(event, event.clipboardData);
    };
    addEventListener('dragover', hover, { signal });
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget === null && setDragging(false), { signal });
    addEventListener('drop', drop, { signal });
    addEventListener('paste', paste, { signal });
    return () => listening.abort();
  }, [onFile]);
  return isDragging;
}
