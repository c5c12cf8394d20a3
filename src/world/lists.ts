/** Sorts items into lists by a key, combines sets, and keeps results by a key. */

/** Adds to the list that a map holds for a key. */
export function addTo<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** The items with each key, in the order in which the keys first appear. */
export function groupBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): [Item, ...Item[]][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return [...groups.values()] as [Item, ...Item[]][];
}

/** Some items, or undefined for all that there are. */
export type SomeOrAll<Item> = ReadonlySet<Item> | undefined;

/** The items that are in any of the parts. */
export function union<Item>(parts: readonly SomeOrAll<Item>[]): SomeOrAll<Item> {
  return parts.includes(undefined) ? undefined : new Set(parts.flatMap((part) => [...(part ?? [])]));
}

/** The items that are in all of the parts. */
export function intersection<Item>(parts: readonly SomeOrAll<Item>[]): SomeOrAll<Item> {
  const [first, ...rest] = parts.filter((part) => part !== undefined);
  return first && new Set([...first].filter((item) => rest.every((part) => part.has(item))));
}

/** A function that makes its result for each object when that is first asked for, and then keeps it. */
export function memoised<Key extends object, Result>(make: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, make(key));
    return results.get(key) as Result;
  };
}
