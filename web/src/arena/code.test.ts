import { expect, test } from 'vitest';
import { codeIn } from './code';

test.each([
  ' ABC234 ',
  'ABC 234',
  'ABC-234',
  'http://192.168.1.4:8080/arena/ABC234',
  'club.test/arena/ABC234/?from=chat#top',
  'Come along: https://club.test/arena/ABC234.',
])('%s holds the code', (text) => expect(codeIn(text)).toBe('ABC234'));
