/** Gives the rooms and items of a draft their ids, no two alike. */
import { CONDITION_WORDS } from '../../world/condition.js';
import { capitalised } from '../../world/text.js';
import { PLAYER } from '../../world/world.js';

/** `names` keeps the student's own spelling. `file` makes ids that a game file allows, such as `great_hall`. */
export type IdStyle = 'names' | 'file';

const LONGEST_STEM = 40;

/** Words that mean something of their own in a game file's conditions, or to YAML. */
const RESERVED = [...CONDITION_WORDS, 'false', 'null', 'true'];

/** The ids of one World. */
export class DraftIds {
  private readonly style: IdStyle;
  private readonly rooms = new Map<string, string>();
  private readonly items = new Map<string, string>();
  /** Each id in use, with the last number that was put after it. */
  private readonly taken: Map<string, number>;

  constructor(style: IdStyle) {
    this.style = style;
    this.taken = new Map([PLAYER, ...(style === 'file' ? RESERVED : [])].map((id) => [id, 1]));
  }

  /** The id of the room with this name, whether or not it is defined. */
  room(name: string): string {
    const id = this.rooms.get(name) ?? this.fresh(name, 'room');
    this.rooms.set(name, id);
    return id;
  }

  /** The id of one more item. Two items may share a name. */
  newItem(name: string): string {
    const id = this.fresh(name, 'item');
    if (!this.hasItem(name)) this.items.set(name, id);
    return id;
  }

  /** Whether an item has this name. */
  hasItem(name: string): boolean {
    return this.items.has(name);
  }

  /** The id of the first item with this name. */
  item(name: string): string {
    return this.items.get(name) ?? this.newItem(name);
  }

  private fresh(name: string, role: 'room' | 'item'): string {
    const spelt = name === PLAYER ? capitalised(name) : name;
    const stem = this.style === 'names' ? spelt : stemOf(name, role);
    let id = stem;
    let number = this.taken.get(stem) ?? 1;
    while (this.taken.has(id)) id = `${stem}_${++number}`;
    this.taken.set(id, 1).set(stem, number);
    return id;
  }
}

/** "Kraken’s Café" becomes `krakens_cafe`. A name in another script, or a bare number, leans on its role. */
function stemOf(name: string, role: string): string {
  const plain = name.normalize('NFKD').replace(/[\p{M}'’]/gu, '');
  const words =
    plain
      .toLowerCase()
      .slice(0, LONGEST_STEM)
      .match(/[a-z0-9]+/g) ?? [];
  return (/^[a-z]/.test(words[0] ?? '') ? words : [role, ...words]).join('_');
}
