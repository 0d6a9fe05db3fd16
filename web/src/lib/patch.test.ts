import { expect, test } from 'vitest';
import { patched } from './patch';

test('a patch sets, unsets, splices and descends, and leaves the old view alone', () => {
  const view = { clock: { ms: [1, 2], running: 'white' }, gone: 1, result: null, same: {}, rows: [{ n: 1 }, { n: 2 }] };
  const before = structuredClone(view);
  const after = patched(view, {
    $unset: ['gone'],
    clock: { ms: [3, 4], running: null },
    result: { winner: null },
    rows: { $splice: [[0, 1, { n: 0 }, { n: 5 }]], 2: { n: 9 } },
  });
  expect(after).toStrictEqual({
    clock: { ms: [3, 4], running: null },
    result: { winner: null },
    same: {},
    rows: [{ n: 0 }, { n: 5 }, { n: 9 }],
  });
  expect(after.same).toBe(view.same);
  expect(view).toEqual(before);
});
