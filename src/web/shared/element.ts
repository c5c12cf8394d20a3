/**
 * Builds elements for the exported pages. They go without a framework, which would take a seventh
 * of the size that a page is allowed.
 */

/** A string is always text, never markup. `false` and `undefined` are left out. */
export type Child = Node | string | false | undefined;

/** A function under `onclick` listens for `click`. `false` and `undefined` are left out. */
export type Attributes = Readonly<Record<string, string | number | boolean | undefined | (() => void)>>;

/** A new element. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') made.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) made.setAttribute(name, String(value));
  }
  return fill(made, ...children);
}

/** Replaces what an element holds, and returns it. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  return parent;
}

/** A button that does `onclick`. */
export function button(label: Child, onclick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  return element('button', { type: 'button', onclick, ...attributes }, label);
}

/** Marks a button as having nothing to do. Unlike `disabled`, this does not throw the keyboard's focus off it. */
export function setIdle(target: HTMLButtonElement, isIdle: boolean): void {
  target.setAttribute('aria-disabled', String(isIdle));
}

/** Adds to a log and drops its oldest entries, so that a long game does not slow the page. */
export function appendToLog(log: HTMLElement, entry: HTMLElement, most: number): void {
  log.append(entry);
  while (log.childElementCount > most) log.firstElementChild?.remove();
}
