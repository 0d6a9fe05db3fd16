import { expect, test } from 'vitest';
import { armouryPath, readPicks } from './army';

test('typed picks are read in either case, with any separator', () => {
  expect(readPicks(' Wa4, bb8  -h8 +pJ10')).toEqual({ a4: 'W', b8: 'B', h8: '', j10: '+P' });
  expect(readPicks('')).toEqual({});
});

test('a word that is no pick is named', () => {
  expect(() => readPicks('Wa4 a5')).toThrow('“a5” is no pick');
});

test('a game’s id stays one part of the path', () => {
  expect(armouryPath('a/b?', 'try', { limit: 30 })).toBe('/armoury/a%2Fb%3F/try?collection=false&limit=30');
});
