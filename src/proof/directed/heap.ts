/** A queue that gives out the item with the lowest rank first. */
export class Heap<Item> {
  private readonly ranks: number[] = [];
  private readonly items: Item[] = [];
  size = 0;

  push(item: Item, rank: number): void {
    const { ranks, items } = this;
    let at = this.size++;
    for (let parent = (at - 1) >> 1; at > 0 && (ranks[parent] as number) > rank; parent = (at - 1) >> 1) {
      ranks[at] = ranks[parent] as number;
      items[at] = items[parent] as Item;
      at = parent;
    }
    ranks[at] = rank;
    items[at] = item;
  }

  pop(): Item | undefined {
    if (this.size === 0) return undefined;
    const { ranks, items } = this;
    const first = items[0];
    const size = --this.size;
    const rank = ranks[size] as number;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && (ranks[child + 1] as number) < (ranks[child] as number)) child++;
      if ((ranks[child] as number) >= rank) break;
      ranks[at] = ranks[child] as number;
      items[at] = items[child] as Item;
      at = child;
    }
    ranks[at] = rank;
    items[at] = items[size] as Item;
    return first;
  }
}
