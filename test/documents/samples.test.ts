import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../cli.js';
import { gistOf } from './gist.js';

const read = (name) => readFileSync(join(ROOT, 'test/fixtures/documents', name));
const NAMES = readdirSync(join(ROOT, 'test/fixtures/documents'));
const plainest = (name) =>
  ['py', 'txt', 'docx'].map((ending) => name.replace(/\..*/, `.${ending}`)).find((each) => NAMES.includes(each));

test.each(NAMES.filter((name) => name !== plainest(name)))('%s gives the report of its plainest twin', async (name) => {
  expect(await gistOf(read(name), { fileName: name })).toEqual(await gistOf(read(plainest(name))));
});
