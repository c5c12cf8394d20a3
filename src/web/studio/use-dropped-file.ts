/** Lets files be dropped, or pasted, anywhere on the page. */
import { useEffect, useState } from 'preact/hooks';

/** Hands them to `onFiles`. Returns whether any is being dragged over the page now. */
export function useDroppedFile(onFiles: (files: readonly File[]) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    const take = (event: Event, transfer: DataTransfer | null): void => {
      const files = [...(transfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      onFiles(files);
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
  }, [onFiles]);
  return isDragging;
}
