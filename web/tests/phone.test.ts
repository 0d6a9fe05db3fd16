// A small touch screen is told all that a large one is.
import { expect, test } from 'vitest';
import { seat } from './harness/pair';
import { ANYWHERE, PHONE, useSite } from './harness/site';

const site = useSite();

const LOW_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

test('a member opens all the pieces against Zen, and learns why a saved army does not fit', async () => {
  const member = await site.visit('/', LOW_PHONE);
  const { page } = member;
  await member.signUp('Dora');
  await member.call('/armoury/horde-riot/save', {
    name: 'Dear',
    side: 'black',
    army: { c8: 'B', d8: 'G', e8: 'G', f8: 'N' },
  });
  await page.getByRole('article', { name: 'Horde Riot' }).getByRole('button', { name: 'Play Zen' }).tap();
  await member.choose('Black');
  await member.button('Choose All open').tap();
  expect(await page.getByRole('radio', { name: 'All open' }).isChecked()).toBe(true);

  member.expectErrors(/ERR_FAILED|400/);
  await page.route('**/site/armoury/**', (route) => route.abort(), { times: 1 });
  await member.button('Play').tap();
  await member.button(/^Your armies did not load/).tap();
  await member.button(/^Dear/).tap();
  await member.sees(/^“Dear” does not fit\. .*over the limit/);

  const picks = page.getByLabel('Type picks');
  await picks.fill('Qd8 Qe8');
  await picks.press('Enter');
  await member.sees(/^That would cost/);
  expect(await picks.inputValue()).toBe('Qd8 Qe8');
});

test('the line names a piece’s Super, an unsent message stays, and the result comes into sight', async () => {
  const [phone, other] = await Promise.all([site.visit(ANYWHERE, LOW_PHONE), site.visit(ANYWHERE)]);
  const { page } = phone;
  await seat(phone, other, { game: 'horde-riot', clock: '7+0', fen: '7n/p7/8/8/8/8/8/R7 w - - 0 1 supers=a1' });
  await phone.square('a1').tap();
  const rook = (await phone.table()).info.pieces.find(({ letter }) => letter === 'R');
  await expect.poll(() => phone.line()).toContain(`${rook?.super?.name}: ${rook?.super?.description}`);

  const message = page.getByLabel('Message', { exact: true });
  phone.expectErrors(/DISCONNECTED/);
  await page.context().setOffline(true);
  await phone.sees('Connection lost');
  await message.fill('Good luck');
  await message.press('Enter');
  await phone.sees('Your message is not sent');
  await page.context().setOffline(false);
  await page.getByText('Connection lost').waitFor({ state: 'detached' });
  await message.press('Enter');
  await other.sees('Good luck');

  await message.blur();
  await other.button('Call off').click();
  const top = () => page.getByRole('region', { name: 'Result' }).evaluate((card) => card.getBoundingClientRect().top);
  await expect.poll(top).toBeGreaterThan(-1);
});

test('what else a workshop form changed covers none of the board, and opens at a tap', async () => {
  const designer = await site.visit('/workshop?from=horde-riot', LOW_PHONE);
  const { page } = designer;
  const notice = page.getByRole('region', { name: 'Also changed' });
  await designer.click('a4', 'a5');
  await notice.waitFor();
  await page.evaluate(() => scrollTo(0, 0));
  const [board, bar] = await Promise.all([page.locator('.board').first().boundingBox(), notice.boundingBox()]);
  expect(board && bar && bar.y - board.y - board.height).toBeGreaterThanOrEqual(0);
  expect(bar && bar.y + bar.height).toBeLessThanOrEqual(640);
  await notice.getByText('Also changed').tap();
  await notice.getByRole('listitem').first().waitFor();
  await designer.inspect('also-changed');
});
