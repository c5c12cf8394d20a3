import { expect, test } from 'vitest';
import { readPseudocode } from '../read.js';

const listed = (text, kind) => readPseudocode(`Storyboard\n${text}`)?.listed[kind].map(({ name }) => name);

test.each([
  'Rooms: There are 4 rooms – Pier (start), Boat Shed, Loft, and Reef.',
  'Rooms: Pier, Boat Shed, Loft and Reef',
  'Rooms\nPier, Boat Shed,\n▢ West\nLoft, Reef\nItems',
  'It is night. The rooms are the Pier (start, no item), the Boat Shed, a Loft and the Reef. Good luck.',
  'Rooms\n| Item | Room |\n|---|---|\n| | Pier |\n| Oar | Boat Shed |\n| Tar | Loft |\n| | Reef |',
])('the rooms of %j', (text) => {
  expect(listed(text, 'rooms')).toEqual(['Pier', 'Boat Shed', 'Loft', 'Reef']);
});

test.each([
  'Gather four items to sail: an Oar, some Tar, the Old Rope, and a Net to catch the eel.',
  'You must collect 4 items. An Oar, Tar, Old Rope, and a Net.',
  'Take an Oar from the shed to row, some Tar from the loft, the Old Rope from the pier and a Net from the cove.',
  '▢ Shed Item: Oar\n▢ North\n▢ Loft Item: Tar\n▢ Pier Item: Old Rope\n▢ Cove Item: Net\n▢ Reef',
  'Items\n| Location | Item |\n| Shed | Oar |\n| Loft | Tar |\n| Pier | Old Rope |\n| Cove | Net |',
])('the items of %j', (text) => {
  expect(listed(text, 'items')).toEqual(['Oar', 'Tar', 'Old Rope', 'Net']);
});

test.each([
  'You need six items, including an Oar, Tar, a Rope and a Net.',
  'Find the items. Then, if you dare, go down to the reef at night, and face the eel.',
  'Describe your theme, storyline, rooms, items, and villain here.',
])('%j is no list', (text) => {
  expect(listed(text, 'items')).toBeUndefined();
});
