/** Generates a row of wards that are joined by locked gates. Each ward's keeper trades its key for a gift from a box. */
import { stringify } from 'yaml';

const ROOMS_IN_WARD = 10;

/** A game with dropping, and a dark room in each ward. With `anyBox`, every box and desk takes every item. */
export function gates(wards: number, anyBox: boolean): string {
  const rooms: Record<string, object> = {};
  const items: Record<string, object> = { lamp: { in: 'w0_0', light: 'always' } };
  const characters: Record<string, object> = {};
  const doors: Record<string, object> = {};
  const rules: object[] = [{ command: 'escape', if: `has key${wards - 1}`, do: { win: 'Out.' } }];
  for (let ward = 0; ward < wards; ward++) {
    const at = (room: number, inWard = ward): string => `w${inWard}_${room}`;
    const [last, isLast] = [ROOMS_IN_WARD - 1, ward === wards - 1];
    for (let room = 0; room <= last; room++) {
      const exits = {
        ...(room < last && { east: at(room + 1) }),
        ...(room > 0 && { west: at(room - 1) }),
        ...(room === 6 && !isLast && { north: { to: at(3, ward + 1), door: `gate${ward}` } }),
        ...(room === 3 && ward > 0 && { south: { to: at(6, ward - 1), door: `gate${ward - 1}` } }),
      };
      rooms[at(room)] = { description: 'A room.', exits, ...(room === last && { dark: true }) };
    }
    const [box, gift, key] = [`box${ward}`, `gift${ward}`, `key${ward}`];
    items[box] = { in: at(last), fixed: true, lid: 'closed', ...(!anyBox && { accepts: gift }) };
    items[gift] = { in: box };
    items[key] = isLast ? {} : { unlocks: `gate${ward}` };
    items[`junk${ward}`] = { in: at(2) };
    items[`desk${ward}`] = { in: at(1), fixed: true, ...(anyBox && { supporter: true }) };
    characters[`keeper${ward}`] = { in: at(0) };
    if (!isLast) doors[`gate${ward}`] = { starts: 'locked' };
    rules.push({ command: `give ${gift} to keeper${ward}`, if: `has ${gift}`, do: [{ remove: gift }, { give: key }] });
  }
  return stringify({
    format: 1,
    title: 'Gates',
    start: 'w0_0',
    allowDrop: true,
    rooms,
    items,
    characters,
    doors,
    rules,
  });
}
