/** A list of whole numbers that takes four bytes for each, where an array would take eight. */

/** A growing list of 32-bit numbers. */
export class IntList {
  length = 0;
  private items = new Int32Array(256);

  at(index: number): number {
    return this.items[index] as number;
  }

  push(item: number): void {
    if (this.length === this.items.length) {
      const larger = new Int32Array(this.length + (this.length >> 1));
      larger.set(this.items);
      this.items = larger;
    }
    this.items[this.length++] = item;
  }
}
