/** The frame that each of the four panes has. */
import type { ComponentChildren, JSX } from 'preact';

interface PaneProps {
  readonly title: string;
  /** Controls that stand beside the title. */
  readonly tools?: ComponentChildren;
  readonly children: ComponentChildren;
}

/** A titled region. Its class is its title, in lower case, and `-pane`. */
export function Pane({ title, tools, children }: PaneProps): JSX.Element {
  return (
    <section class={`pane ${title.toLowerCase()}-pane`} aria-label={title}>
      <div class="pane-bar">
        <h2 class="caption">{title}</h2>
        {tools}
      </div>
      {children}
    </section>
  );
}

/** Holds an element that preact did not make, such as the editor or the player. */
export function Holder({ element, name }: { element: HTMLElement; name: string }): JSX.Element {
  const hold = (holder: HTMLElement | null): void => {
    if (holder && holder.firstChild !== element) holder.replaceChildren(element);
  };
  return <div class={name} ref={hold} />;
}
