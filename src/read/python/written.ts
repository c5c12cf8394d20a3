/** Finds where the rooms, exits and items of a map are written in a program's text. */
import { childrenOf, everyNode, type TreeNode } from '../../python/syntax/tree.js';
import { addTo } from '../../world/lists.js';
import { Source, type Span } from './source.js';
import type { TableExit } from './table.js';
import { directionIn } from './words.js';

export type NodeOf<Kind extends TreeNode['kind']> = TreeNode & { readonly kind: Kind };

/** Where a room is named, and the code that describes it. */
export interface WrittenRoom {
  readonly at: Span;
  readonly body: readonly TreeNode[];
}

/** Where an exit's direction and its destination are written. With `statement`, it is made by one, and is no entry of a dict. */
export interface WrittenExit {
  readonly at: Span;
  readonly toAt?: Span;
  readonly statement?: TreeNode;
}

/** The main file of a program. */
export class Written extends Source {
  private readonly constants = new Map<string, string | undefined>();
  private readonly mentions = new Map<string, TreeNode[]>();
  private readonly byKind = new Map<string, TreeNode[]>();
  private readonly parents = new Map<TreeNode, TreeNode>();
  private readonly rooms = new Map<string, WrittenRoom | undefined>();

  constructor(
    text: string,
    readonly nodes: readonly TreeNode[],
  ) {
    super(text);
    for (const node of nodes) addTo(this.byKind, node.kind, node);
    for (const { target, value } of this.assignments()) {
      const text = value.kind === 'constant' ? String(value.value) : undefined;
      if (target.kind === 'name') this.constants.set(target.name, this.constants.has(target.name) ? undefined : text);
    }
    for (const node of nodes) {
      for (const child of childrenOf(node)) this.parents.set(child, node);
      const name = node.kind === 'def' || node.kind === 'class' ? node.name : this.textOf(node);
      if (name !== undefined) addTo(this.mentions, name.toLowerCase(), node);
    }
  }

  all<Kind extends TreeNode['kind']>(...kinds: Kind[]): NodeOf<Kind>[] {
    return kinds.flatMap((kind) => this.byKind.get(kind) ?? []).sort((a, b) => a.from - b.from) as NodeOf<Kind>[];
  }

  /** Each thing that is assigned to, with its own value, as `b` has `2` in `a, b = 1, 2`. */
  assignments(): { target: TreeNode; value: TreeNode }[] {
    return this.all('assign', 'annotated').flatMap((node) =>
      (node.kind === 'assign' ? node.targets : [node.target]).flatMap((target) => {
        const { value } = node;
        if (target.kind !== 'tuple' || value?.kind !== 'tuple') return value ? [{ target, value }] : [];
        return target.items.map((each, at) => ({ target: each, value: value.items[at] ?? value }));
      }),
    );
  }

  /** The text or the number that is written out here, or that a variable which is set only once stands for. */
  textOf(node: TreeNode | undefined): string | undefined {
    if (node?.kind === 'name') return this.constants.get(node.name);
    return node?.kind === 'constant' && node.value !== null ? String(node.value) : undefined;
  }

  /** The nodes that hold a node, the innermost first. */
  around(node: TreeNode): TreeNode[] {
    const outer: TreeNode[] = [];
    for (let parent = this.parents.get(node); parent; parent = this.parents.get(parent)) outer.push(parent);
    return outer;
  }

  /** The test, or else the statement, that starts on a line. */
  on(line: number): Span {
    const node = this.nodes.find((each) => each.line === line);
    return node?.kind === 'if' || node?.kind === 'while' ? node.test : (node ?? this.spanOf(line));
  }

  /** The innermost `if` around a node. */
  branchAround(node: TreeNode): NodeOf<'if'> | undefined {
    return this.around(node).find((each): each is NodeOf<'if'> => each.kind === 'if');
  }

  /** The last test of whether something is this room, as in `room == 'Den'`, on one of these lines or else on any. */
  testOf(name: string, lines: readonly number[] = []): TreeNode | undefined {
    const tests = this.mentionsOf(name).flatMap((node) =>
      this.around(node)
        .slice(0, 2)
        .filter(({ kind }) => kind === 'compare'),
    );
    return lines.map((line) => tests.find((test) => test.line === line)).findLast(Boolean) ?? tests[0];
  }

  /** A room's entry in a dict, its record or its object, its function, or the branch that tests for it: whichever has most of `keys`. */
  room(name: string, keys: readonly string[] = []): WrittenRoom | undefined {
    if (this.rooms.has(name)) return this.rooms.get(name);
    const places = this.mentionsOf(name).flatMap((node): (WrittenRoom & { rank: number })[] => {
      if (node.kind === 'def' || node.kind === 'class')
        return [{ at: this.spanOf(node.line), body: node.body, rank: 1 }];
      const parent = this.parents.get(node);
      const pair =
        parent?.kind === 'dict' ? parent.pairs.find(({ key, value }) => key === node || value === node) : undefined;
      if (pair?.key === node) return [{ at: node, body: [pair.value], rank: pair.value.kind === 'constant' ? 2 : 3 }];
      const isRecord = pair
        ? /name|title/i.test(this.textOf(pair.key) ?? '')
        : parent?.kind === 'call' && childrenOf(parent)[1] === node;
      if (parent && isRecord)
        return [{ at: parent, body: [parent], rank: pair || /^[A-Z]/.test(this.quote(parent)) ? 2 : -1 }];
      const outer = this.around(node)[1];
      if (parent?.kind === 'subscript' && outer?.kind === 'assign' && outer.targets.some((target) => target === parent))
        return [{ at: node, body: [outer.value], rank: 1 }];
      const branch = parent?.kind === 'compare' ? this.branchAround(node) : undefined;
      return [{ at: branch ? (parent as TreeNode) : node, body: branch?.body ?? [], rank: branch ? 0 : -2 }];
    });
    const rows = /^\d+$/.test(name) ? this.rowsAt(Number(name)) : [];
    const scored = [...places, ...rows.map((row) => ({ at: row, body: [row], rank: 2 }))].map((place) => {
      const inside = new Set(everyNode(place.body).map((node) => this.textOf(node)));
      const held = keys.filter((key) => inside.has(key)).length;
      // Of two tables the later counts, and of two tests the first.
      return { ...place, rank: place.rank + (place.rank > 1 ? held + place.at.from / this.text.length / 2 : 0) };
    });
    this.rooms.set(name, scored.sort((a, b) => b.rank - a.rank)[0]);
    return this.rooms.get(name);
  }

  /** The variable that holds a room's object. */
  variableOf(room: string): string | undefined {
    const [record] = this.room(room)?.body ?? [];
    return this.assignments().flatMap(({ target, value }) => (value === record ? this.quote(target) : []))[0];
  }

  exit(room: string, { key, direction }: Pick<TableExit, 'key' | 'direction'>): WrittenExit | undefined {
    const inside = everyNode(this.room(room)?.body ?? []);
    const pair = inside
      .flatMap((node) => (node.kind === 'dict' ? node.pairs : []))
      .findLast((each) => this.textOf(each.key) === key);
    if (pair?.key) return { at: pair.key, toAt: pair.value };
    const keyword = inside
      .flatMap((node) => (node.kind === 'call' ? node.keywords : []))
      .find(({ name }) => name === key);
    const word = keyword?.value ?? inside.find((node) => this.textOf(node) === key);
    if (word) return { at: word };
    const variable = this.variableOf(room);
    const statement = this.all('expression', 'assign').findLast((node) => {
      const words: string[] = this.quote(node).match(/\w+/g) ?? [];
      const isOwn = variable
        ? this.text.startsWith(`${variable}.`, node.from)
        : this.quote(node).split(/['"]/)[1] === room;
      return isOwn && words.some((each) => each === key || directionIn(each.replace(/^set_?/, '')) === direction);
    });
    return statement && { at: statement, statement };
  }

  /** Where an item's name is written: in its room's own code if it is there, or else not as a key. */
  item(room: string, name: string): Span | undefined {
    const mentions = this.mentionsOf(name);
    const body = this.room(room)?.body ?? [];
    const own = mentions.filter(({ from }) => body.some((node) => node.from <= from && from < node.to));
    return (
      own.find((node) => this.textOf(node) === name) ??
      own[0] ??
      mentions.find((node) => this.parents.get(node)?.kind === 'dict') ??
      mentions[0]
    );
  }

  /** What may stand at this place in a list: one that is built by appending rows, or else any that is written out. */
  private rowsAt(index: number): TreeNode[] {
    const appended = this.all('call').flatMap(({ callee, args: [row] }) =>
      callee.kind === 'attribute' && callee.name === 'append' && (row?.kind === 'list' || row?.kind === 'dict')
        ? row
        : [],
    );
    const lists = appended.length > 2 ? [appended] : this.all('list').map(({ items }) => items);
    return lists.flatMap((items) => items[index] ?? []);
  }

  private mentionsOf(name: string): TreeNode[] {
    return (this.mentions.get(name.toLowerCase()) ?? []).sort((a, b) => a.from - b.from);
  }
}
