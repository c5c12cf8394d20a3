/** Small builders for the YAML that a game file is written in. They leave out whatever has no value. */
import { isNode, Pair, Scalar, YAMLMap, YAMLSeq } from 'yaml';
import { printable } from '../world/text.js';

/** Anything that can stand after a key. */
export type YamlValue = string | number | boolean | YAMLMap | YAMLSeq;

/** Keys with their values, in order. A key whose value is undefined is left out. */
export type Fields = Readonly<Record<string, YamlValue | undefined>>;

/** A mapping with one key a line. */
export function block(fields: Fields): YAMLMap {
  return keyed(Object.entries(fields));
}

/** A mapping on one line, in braces. */
export function inline(fields: Fields): YAMLMap {
  return Object.assign(block(fields), { flow: true });
}

/** A mapping whose keys are the author's. It takes pairs, as an object would reorder keys that are numbers. */
export function keyed(entries: readonly (readonly [key: string, value: YamlValue | undefined])[]): YAMLMap {
  const map = new YAMLMap();
  map.items = entries.flatMap(([key, value]) => (value === undefined ? [] : new Pair(nodeOf(key), nodeOf(value))));
  return map;
}

/** The mapping, or undefined if it is empty. */
export function unlessEmpty(map: YAMLMap): YAMLMap | undefined {
  return map.items.length > 0 ? map : undefined;
}

/** A list with one entry a line, or undefined if it is empty. */
export function list(values: readonly YamlValue[]): YAMLSeq | undefined {
  return values.length > 0 ? Object.assign(new YAMLSeq(), { items: values.map(nodeOf) }) : undefined;
}

/** A list on one line, in brackets. */
export function bracketed(values: readonly string[]): YAMLSeq {
  return Object.assign(new YAMLSeq(), { items: values.map(nodeOf), flow: true });
}

/** Nothing for no words, the word itself for one, and a list in brackets for more or where there is a comma. */
export function words(values: readonly string[] = []): YamlValue | undefined {
  return values.length > 1 || values[0]?.includes(',') ? bracketed(values) : values[0];
}

function nodeOf(value: YamlValue): Scalar | YAMLMap | YAMLSeq {
  if (isNode(value)) return value;
  const needsEscapes = typeof value === 'string' && printable(value) !== value;
  return Object.assign(new Scalar(value), needsEscapes && { type: Scalar.QUOTE_DOUBLE });
}
