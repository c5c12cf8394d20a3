/** A limit on the reader's work, in proportion to the file, so that no file can make it hang. */

/** Thrown when the limit is reached. The reader then falls back on what the file plainly shows. */
export class OverBudget extends Error {}

/** Counts work, in units of about one folded operation. */
export class Budget {
  /** The units not yet spent. */
  left: number;

  constructor(units: number) {
    this.left = units;
  }

  /** Throws `OverBudget` once all is spent. */
  spend(units: number): void {
    this.left -= units;
    if (this.left < 0) throw new OverBudget();
  }
}
