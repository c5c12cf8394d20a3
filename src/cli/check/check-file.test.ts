import { expect, test, vi } from 'vitest';
import { checkFile } from './check-file.js';

vi.mock('../load.js', () => ({ load: () => Promise.reject(new RangeError('too deep')) }));

const OPTIONS = { format: 'text', timeLimit: 1 };

test('a fault of the checker itself makes one file among many unreadable, and does not stop the run', async () => {
  const { report, failure } = await checkFile('a.py', OPTIONS, false);
  expect(report.verdict).toBe('unreadable');
  expect(failure.message).toContain('Roomwright itself failed on this file (RangeError: too deep)');
});

test('on a file that is checked alone, the same fault is thrown as it is', async () => {
  await expect(checkFile('a.py', OPTIONS, true)).rejects.toThrow(RangeError);
});
