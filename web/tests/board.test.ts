// The line, the card, the questions and the keys of a board say and do what is so.
import { expect, test } from 'vitest';
import { ANYWHERE, PHONE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

const LOCKING = '4k3/5ppp/2T5/7r/8/8/5PPP/8 w - - 0 20 power=N';
const SUPER = '7n/p7/8/8/8/8/8/R7 w - - 0 1 supers=a1';
const ZEN = { opponent: { kind: 'zen', level: 'calm' }, side: 'white' } as const;

const field = ({ page }: Visitor) => page.getByLabel('Type a move');
const line = (visitor: Visitor) => expect.poll(() => visitor.line());
const card = ({ page }: Visitor) => expect.poll(() => page.locator('.piece-guide .piece-card').innerText());
const focus = ({ page }: Visitor) =>
  expect.poll(() =>
    page.evaluate(() => {
      const element = document.activeElement;
      return element === document.body ? 'nowhere' : (element?.ariaLabel ?? element?.textContent?.trim());
    }),
  );

async function press({ page }: Visitor, keys: string) {
  for (const key of keys.split(' ')) await page.keyboard.press(key);
}

async function type(visitor: Visitor, text: string) {
  await field(visitor).fill(text);
  await press(visitor, 'Enter');
}

test('news of one’s own move stays beside the reply, through a reload, until one moves', async () => {
  const visitor = await site.visit(ANYWHERE);
  await visitor.openTable({ game: 't3rminator-horde', fen: LOCKING, ...ZEN });
  await visitor.play('c6b8');
  await visitor.page.locator('.move-list button').nth(1).waitFor();
  await line(visitor).toMatch(/Tb8 The T3rminator has locked its power/);
  await card(visitor).toMatch(/Locked as a Knight/);
  await visitor.page.reload();
  await line(visitor).toMatch(/has locked its power/);
  await visitor.inspect('recap');

  await press(visitor, 'Home');
  await line(visitor).toMatch(/This is an earlier position.*can reach rank 8/s);
  await type(visitor, 'h3');
  await line(visitor).toMatch(/earlier position.*Go to the latest move/s);
  await press(visitor, 'Escape End');
  await line(visitor).not.toMatch(/earlier/);
  await visitor.play('g2g3');
  expect(await visitor.line()).not.toMatch(/has locked/);
});

test('the card follows its piece through a change of power, its capture and the history', async () => {
  const visitor = await site.visit(ANYWHERE);
  await visitor.openTable({ game: 't3rminator-horde', fen: LOCKING });
  await visitor.play('c6d4');
  await type(visitor, 'Rh6');
  await card(visitor).toMatch(/Active as a Rook/);
  await type(visitor, 'Td5');
  await line(visitor).toMatch(/Rh6 Black moved a Rook/);
  await press(visitor, 'Escape Home');
  await card(visitor).toMatch(/Active as a Knight/);
  await press(visitor, 'End');
  for (const [ply, move] of ['Kf8', 'Th5', 'Rxh5'].entries()) {
    await type(visitor, move);
    await visitor.page
      .locator('.move-list button')
      .nth(3 + ply)
      .waitFor();
  }
  await line(visitor).toMatch(/Rook captured the T3rminator/);
  await card(visitor).toMatch(/T3rminator.*Not on the board/s);

  await visitor.goto(`/analysis?game=t3rminator-horde&fen=${LOCKING}&moves=c6b8,h7h6`);
  await line(visitor).toMatch(/Tb8 The T3rminator has locked its power/);

  await visitor.goto('/learn/illogichess');
  await visitor.button(/A career move/).click();
  await type(visitor, 'Nd8=F');
  await line(visitor).toMatch(/Nd8=F.* became a/);
});

test('a typed Super is asked about as a tapped one, and a double tap answers nothing', async () => {
  const visitor = await site.visit(ANYWHERE, PHONE);
  const question = visitor.page.getByRole('dialog', { name: /works only once/ });
  await visitor.openTable({ game: 'horde-riot', fen: SUPER });
  await type(visitor, 'Rb2');
  await question.waitFor();
  const lit = await visitor.page.locator('[data-asked]').boundingBox();
  const square = await visitor.square('b2').boundingBox();
  for (const side of ['x', 'y', 'width', 'height'] as const) expect(lit?.[side]).toBeCloseTo(square?.[side] ?? NaN, 0);
  await visitor.inspect('super-question');
  await press(visitor, 'Escape');
  await question.waitFor({ state: 'detached' });
  await focus(visitor).toBe('Type a move');

  await visitor.square('a1').tap();
  await visitor.square('b2').scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0 } = (await visitor.square('b2').boundingBox()) ?? {};
  for (let taps = 0; taps < 2; taps++) await visitor.page.touchscreen.tap(x + width / 2, y + 2);
  await question.waitFor();
  expect((await visitor.table()).table.moves).toEqual([]);
  await card(visitor).toMatch(/holds its Super/i);
  await visitor.button(/^Use /).tap();
  await line(visitor).toMatch(/now spent/);
  await card(visitor).not.toMatch(/holds its Super/i);
});

test('a refused swap or castling has one reason, dragged, clicked or typed', async () => {
  const visitor = await site.visit(ANYWHERE);
  async function refuses(pairs: [string, string][], typed: string, reason: RegExp) {
    const ways = pairs.flatMap((pair) => [() => visitor.drag(...pair), () => visitor.click(...pair)]);
    for (const attempt of [...ways, () => type(visitor, typed)]) {
      await attempt();
      await line(visitor).toMatch(reason);
      await visitor.click('a8', 'a8');
      await line(visitor).not.toMatch(reason);
    }
  }
  await visitor.openTable({ game: 'illogichess' });
  await press(visitor, 'B ArrowRight ArrowLeft');
  await visitor.sees('“Hindleyite”');
  expect(await visitor.page.locator('.nickname-tip:visible').allInnerTexts()).toEqual(['“Hindleyite”']);
  await visitor.inspect('nickname');
  await type(visitor, 'u-p');
  await visitor.button('Swap').click();
  await visitor.page.locator('.move-list button').waitFor();
  await visitor.play('e7d5', 'c2d4', 'd5e3');
  const pairs: [string, string][] = [
    ['d1', 'e1'],
    ['e1', 'd1'],
  ];
  await refuses(pairs, 'U-P', /No swap while either piece is under attack/);

  await visitor.openTable({ game: 'chess' });
  await visitor.play('b2b4', 'c7c5');
  await refuses([['e1', 'h1']], '0-0', /Castling needs a clear path/);
  await type(visitor, 'Bxc5');
  await line(visitor).toMatch(/The Bishop can't capture on c5.*type bxc5/s);
  expect((await visitor.table()).table.moves).toHaveLength(2);
});

test('the keyboard promotes, leaves the field and keeps its focus to the end of the game', async () => {
  const visitor = await site.visit(ANYWHERE);
  await visitor.openTable({ game: 'chess', fen: '7k/P7/6K1/8/8/8/8/8 w - - 0 1' });
  const suggested = (await field(visitor).getAttribute('placeholder'))?.split('such as ')[1];
  expect((await visitor.table()).position.moves.map(({ san }) => san)).toContain(suggested);
  expect(suggested).toMatch(/^K.\d$/);
  await press(visitor, 'M');
  await focus(visitor).toBe('Type a move');
  await press(visitor, 'Escape');
  await focus(visitor).toBe('nowhere');

  await press(visitor, `B ${'ArrowUp '.repeat(6)}Enter ArrowUp Enter`);
  await focus(visitor).toBe('Queen');
  await visitor.inspect('promotion');
  await press(visitor, 'ArrowLeft ArrowRight Escape');
  await focus(visitor).toMatch(/^a8/);
  await type(visitor, 'a8');
  await focus(visitor).toBe('Queen');
  await press(visitor, 'ArrowRight');
  await focus(visitor).toBe('Rook');
  await press(visitor, 'Enter');
  await focus(visitor).toBe('Result');
  await line(visitor).toMatch(/White wins by checkmate.*became a Rook/s);
  await card(visitor).toMatch(/^Rook/);
  await visitor.inspect('result-line');

  await visitor.openTable({ game: 't3rminator-horde', fen: LOCKING, ...ZEN });
  await visitor.play('h2h3');
  await visitor.page.locator('.move-list button').nth(1).waitFor();
  await visitor.button('Resign').focus();
  await press(visitor, 'Enter Escape');
  await focus(visitor).toBe('Resign');
  await press(visitor, 'Enter Enter');
  await focus(visitor).toBe('Result');
  expect((await visitor.line()).trim()).toBe((await visitor.table()).table.result?.text);
});
