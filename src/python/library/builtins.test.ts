/** What the built-ins owe to a search. Their results are compared with CPython's in `test/cpython`. */
import { beforeEach, describe, expect, it } from 'vitest';
import { call } from '../machine/calls.js';
import { Concealed, heap, Needed } from '../machine/heap.js';
import { Machine } from '../machine/machine.js';
import { PyFloat, PyList, TYPES } from '../machine/values.js';
import { BUILTINS } from './builtins.js';

describe('a watcher', () => {
  it.each([
    ["t.startswith(('go', 'run'))", ['starts go', 'starts run']],
    ["t.removesuffix('!')", ['ends !']],
    ...['find', 'count', 'partition', 'split', 'rsplit'].map((name) => [`t.${name}('to')`, ['contains to']]),
    ["t.replace('the', '')", ['contains the']],
    ...['int(t)', 'float(t)', 't.isdigit()'].map((text) => [text, ['number']]),
    ['ord(t)', ['other']],
    ['t.isupper()', ['case']],
    ['abs(9007199254740993)', ['measured']],
    ['t.lower().strip().split()', []],
  ])('is told what %s tests', (text, expected) => {
    const told = [];
    const watcher = {
      compared: (typed, other, how) => typed === 'αβγ' && told.push(`${how} ${other}`),
      examined: (typed, how) => typed === 'αβγ' && told.push(how),
      measured: () => told.push('measured'),
    };
    new Machine({ file: 'game.py', text: `t = 'αβγ'\n${text}` }).play(undefined, { watcher });
    expect([...new Set(told)]).toEqual(expected);
  });
});

describe('what a search has left out', () => {
  const hidden = (value) => new Concealed(value, [{ level: 'shown', cap: 0 }], 'shown');
  const shuffled = (...items) => new PyList(items, { level: 'shown', cap: 0, isOrder: true });
  const use = (name, ...args) => {
    const [owner, method] = name.split('.');
    return call(method ? TYPES[owner].members.get(method) : BUILTINS.get(name), args);
  };
  beforeEach(() => {
    heap.steps = 10_000;
  });

  it.each([
    ['str', () => [hidden(1)], '1'],
    ['repr', () => [shuffled('a', 'b')], "['a', 'b']"],
    ['format', () => [hidden(1), '02'], '01'],
    ['str.title', () => [hidden('ab')], 'Ab'],
    ['str.center', () => [hidden('a'), 3], ' a '],
    ['str.format', () => ['{}!', hidden('a')], 'a!'],
    ['str.join', () => ['-', shuffled('a', 'b')], 'a-b'],
  ])('stays concealed in the text that %s makes', (name, args, value) => {
    const text = use(name, ...args());
    expect(text).toBeInstanceOf(Concealed);
    expect(text.value).toBe(value);
  });

  it.each([
    ['format', () => [1, hidden('02')]],
    ['format', () => [hidden(65), 'c']],
    ['str.format', () => [hidden('{}'), 1]],
    ['str.format', () => ['{:{}}', 1, hidden(2)]],
    ['str.center', () => ['a', hidden(3)]],
    ['str.strip', () => ['a', hidden('a')]],
    ['list.pop', () => [shuffled(1, 2)]],
    ['list.index', () => [shuffled(1, 2), 1]],
    ['list.insert', () => [shuffled(1, 2), 1, 3]],
    ['list.remove', () => [shuffled(1, new PyFloat(1)), 1]],
    ['sorted', () => [shuffled(1, true)]],
    ['max', () => [shuffled(1, new PyFloat(1))]],
    ['sum', () => [shuffled(1, new PyFloat(0.1))]],
    ['tuple', () => [shuffled(1, 2)]],
  ])('is needed where it could change the result of %s', (name, args) => {
    expect(() => use(name, ...args())).toThrow(Needed);
  });

  it('is not needed where it could not', () => {
    const list = shuffled(3, 1, 2);
    use('list.remove', list, 1);
    expect([use('len', list), use('max', list), use('sum', list), use('list.count', list, 2)]).toEqual([2, 3, 5, 1]);
    expect(use('list.copy', list).shuffledBy).toBe(list.shuffledBy);
    use('list.sort', list);
    expect(list.items).toEqual([2, 3]);
  });
});
