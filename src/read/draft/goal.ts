/** Puts together a draft's win, villain and count into the one thing that they describe: what the player must do. */
import type { Draft, DraftExit, DraftItem } from '../../world/draft.js';

/** What wins a draft. */
export interface DraftGoal {
  /** Where the win is declared. Absent when it comes with the last pickup. */
  readonly room?: string;
  /** The items that it asks for by name. */
  readonly items: readonly string[];
  /** How many items it asks for. With neither this nor `items`, it asks for all that there are. */
  readonly count?: number;
  /** More than `count` does not win. */
  readonly exactly: boolean;
}

/** The goal as the draft states it, or undefined when it has none or too little of it was understood. */
export function goalOf({ win, villain, needed }: Draft): DraftGoal | undefined {
  if (!win || win.value.kind === 'never') return undefined;
  const { items = [], exactly = false } = win.value;
  const count = needed && (items.length === 0 || needed.value > items.length) ? needed.value : undefined;
  const demand = { items, exactly, ...(count !== undefined && { count }) };
  switch (win.value.kind) {
    case 'last-pickup':
      return demand;
    case 'villain-room':
      return villain && { ...demand, room: villain.value };
    case 'room':
      // A room that wins with no word of items wins for whoever reaches it.
      return { ...(items.length === 0 && { count: 0 }), ...demand, room: win.value.room };
  }
}

/** Every item that lies in a room. */
export function itemsOf(draft: Draft): DraftItem[] {
  return draft.rooms.flatMap((room) => room.items);
}

/** Every exit of every room. */
export function exitsOf(draft: Draft): DraftExit[] {
  return draft.rooms.flatMap((room) => room.exits);
}

/** Whether the goal asks for items while the draft never says which room holds which. */
export function hasUnplacedItems(draft: Draft, goal: DraftGoal): boolean {
  return goal.count !== 0 && itemsOf(draft).length === 0;
}
