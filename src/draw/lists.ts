/** Grouping, which Node 20 has no built-in for. */

/** Adds `value` to the list that `lists` keeps under `key`. */
export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}
