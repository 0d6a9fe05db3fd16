// A premove leaves no time to read about the move that it answers.
import { expect, test } from 'vitest';
import { seat } from './harness/pair';
import { ANYWHERE, useSite } from './harness/site';

const site = useSite();

test('the news that a premove passed over stays, and one that is not played says why', async () => {
  const [white, black] = await Promise.all([site.visit(ANYWHERE), site.visit(ANYWHERE)]);
  await seat(white, black, {
    game: 't3rminator-horde',
    clock: '60+0',
    fen: '1n2k3/5ppp/8/7r/3T4/8/5PPP/8 b - - 0 20 power=N',
  });
  const line = () => expect.poll(() => white.line());
  const moves = async () => (await white.table()).table.moves.map(({ san }) => san).join(' ');

  await white.click('g2', 'g3');
  await black.play('h5h6');
  await expect.poll(moves).toBe('Rh6 g3');
  await line().toMatch(/Rh6 Black moved a Rook/);
  await black.play('f7f6');
  await white.caughtUp();
  expect(await white.line()).toMatch(/Rh6 Black moved a Rook/);
  await white.play('f2f3');
  expect(await white.line()).not.toMatch(/Rh6/);

  await white.click('d4', 'd1');
  await black.play('b8a6');
  await line().toMatch(/Black moved a Knight.*Your premove was not played\. \w+/s);
  expect(await moves()).toBe('Rh6 g3 f6 f3 Na6');
  await white.click('h2');
  await line().not.toMatch(/premove/);
});
