// Each house game is played to its end, with a mouse on one side and a finger on the other.
import { expect, test } from 'vitest';
import { alternate, seat } from './harness/pair';
import { ANYWHERE, PHONE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

async function sitAt(game: string, more: { fen?: string; clock?: string } = {}) {
  const [white, black] = await Promise.all([site.visit(ANYWHERE), site.visit(ANYWHERE, PHONE)]);
  await seat(white, black, { game, ...more });
  return [white, black] as const;
}

/** White sets the winning move as a premove, and Black's tap lets it go. */
async function winByPremove(white: Visitor, black: Visitor, premove: [string, string], reply: string[], why: RegExp) {
  await white.caughtUp();
  await white.drag(...premove);
  await expect.poll(() => white.square(premove[1]).getAttribute('aria-label')).toMatch(/, premove/);
  await black.caughtUp();
  for (const square of reply) await black.square(square).tap();
  await white.sees('You won');
  await black.sees('You lost');
  expect(await white.page.getByRole('region', { name: 'Result' }).innerText()).toMatch(why);
}

test('T3rminator Horde ends in mate', async () => {
  const [white, black] = await sitAt('t3rminator-horde', { clock: '15+0' });
  await alternate(white, black, 'g5g6 b8a6 e4e5 a6b8 e5e6');
  await winByPremove(white, black, ['g6', 'f7'], ['b8', 'a6'], /mate/i);
  expect(await black.square('e8').getAttribute('aria-label')).toMatch(/King, in check/);
  await white.inspect('won');
});

test('Orda Mirror ends in mate, and can be stepped through', async () => {
  const [white, black] = await sitAt('orda-mirror');
  await alternate(white, black, 'c1b3 g8h6 d1e3 a7a6 e3f5');
  await winByPremove(white, black, ['f5', 'f7'], ['a6', 'a5'], /mate/i);
  await white.button('Start').click();
  await expect.poll(() => white.square('d1').getAttribute('aria-label')).toBe('d1, White Yurt');
  await white.page.keyboard.press('End');
  await expect.poll(() => white.square('f7').getAttribute('aria-label')).toMatch(/White Yurt/);
});

test('IllogiChess has a swap that must be confirmed, and ends with You captured', async () => {
  const [bold, italic] = await sitAt('illogichess');
  await bold.play('e2d4');
  await italic.caughtUp();
  expect(await italic.page.locator('.pieces .badge.swap').count()).toBe(2);
  await italic.click('d8', 'e8');
  await italic.button('Cancel').click();
  expect((await italic.table()).table.moves).toHaveLength(1);
  await italic.click('e8', 'd8');
  await italic.inspect('swap');
  await italic.button('Swap').click();
  await bold.sees('U-P');
  await bold.play('d4e6');
  await winByPremove(bold, italic, ['e6', 'd8'], ['a6', 'b5'], /Bold/);
  await bold.page.getByRole('img', { name: /Italic has lost 1 Normal User, 1 You/ }).waitFor();
});

test('Horde Riot has a Super and a choice of promotions, and ends with the last piece taken', async () => {
  const [white, black] = await sitAt('horde-riot', { fen: '7r/1P6/8/8/8/8/8/N7 w - - 0 1 supers=a1', clock: '7+0' });
  await white.click('a1');
  expect(await white.square('b4').getAttribute('aria-label')).toBe('b4, Super move');
  await white.click('b4');
  await white.button('Use Gallop').click();
  await black.sees('Nb4');
  await black.play('h8h7');
  await white.caughtUp();
  await white.click('b7', 'b8');
  expect(await white.page.getByRole('dialog').getByRole('button').count()).toBe(8);
  await white.inspect('promotion');
  await white.page.getByRole('dialog').getByRole('button', { name: 'Chancellor' }).click();
  await black.sees('b8=C');
  await winByPremove(white, black, ['b8', 'h8'], ['h7', 'h8'], /captur/i);
});
