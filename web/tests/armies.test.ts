import { expect, test } from 'vitest';
import type { Armoury } from '../src/generated/protocol';
import { PHONE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

const ARMOURY = '/armoury/horde-riot';
const price = (visitor: Visitor) => visitor.page.getByRole('meter', { name: 'Price' }).getAttribute('aria-valuenow');

async function saved(visitor: Visitor) {
  const { armies } = await visitor.call<Armoury>(ARMOURY);
  return armies.map(({ name, army }) => `${name} ${army.d8}`);
}

async function pick(visitor: Visitor, picks: string, expected: number) {
  await visitor.page.getByLabel('Type picks').fill(picks);
  await visitor.page.keyboard.press('Enter');
  await expect.poll(() => price(visitor)).toBe(String(expected));
}

test('saving asks before it replaces an army, renames without a copy, and keeps work through a reload', async () => {
  const guest = await site.visit(ARMOURY);
  const { page } = guest;
  const name = page.getByLabel('The army’s name');
  await guest.call(`${ARMOURY}/save`, { name: 'Old', side: 'black', army: {} });
  await guest.goto(`${ARMOURY}/black`);
  await pick(guest, 'Ga8 Gd8', 41);
  await name.fill('Old');
  await expect.poll(() => page.evaluate(() => JSON.stringify(history.state))).toContain('"Old"');
  await page.reload();
  await expect.poll(() => price(guest)).toBe('41');
  guest.expectErrors(/409/);
  await guest.button('Save').click();
  await guest.sees('Another army is saved as “Old”');
  await guest.inspect('army-name-in-use');
  await guest.button('Choose another name').click();
  await name.fill('New');
  await guest.button('Save').click();
  await page.getByRole('link', { name: 'Edit New' }).click();
  await name.fill('Newer');
  await guest.button('Save').click();
  await page.getByRole('link', { name: 'Edit Newer' }).click();
  expect(await saved(guest)).toEqual(['Old S', 'Newer G']);
  await name.fill('Old');
  await guest.button('Save').click();
  await guest.button('Replace it').click();
  await expect.poll(() => saved(guest)).toEqual(['Old G']);

  await page.getByRole('link', { name: 'Edit Old' }).click();
  await name.waitFor();
  await guest.call(`${ARMOURY}/save`, { name: 'Old', side: 'black', army: {}, replace: true });
  await guest.button('Save').click();
  await guest.sees('“Old” has been changed in another tab');
  expect(await saved(guest)).toEqual(['Old S']);
});

test('a member builds what their tables take, and mends an army that does not fit', async () => {
  const member = await site.visit(ARMOURY, PHONE);
  await member.signUp('Cleo');
  await member.goto(`${ARMOURY}/black`);
  await member.button('Surprise me').click();
  for (const name of ['Knight', 'Archbishop', 'Chancellor']) {
    const label = member.page.locator('.recruit-name', { hasText: name });
    expect(await label.evaluate((span) => span.clientWidth > 0 && span.scrollWidth <= span.clientWidth)).toBe(true);
  }
  await member.inspect('army-editor-member');
  await member.button('Save').click();
  await member.sees('Price 12');
  expect((await member.call<Armoury>(`${ARMOURY}?collection=true`)).armies[0]?.unfit).toBeNull();

  await member.call(`${ARMOURY}/save`, { name: 'Dear', side: 'black', army: { c8: 'B', d8: 'G', e8: 'G', f8: 'N' } });
  await member.page.reload();
  await member.sees(/It does not fit your usual table\. You have not unlocked/);
  await member.page.getByRole('link', { name: 'Edit Dear' }).click();
  await member.page.getByRole('switch', { name: 'Only pieces that I own' }).uncheck();
  await member.sees('4 over the limit of 52');
  await pick(member, 'Sd8', 54);
  await member.inspect('army-unfit');
  await pick(member, 'Se8', 52);
  expect(await member.page.getByText('does not fit').count()).toBe(0);
});

test('the dialog and the rules page say which side is harder, and Play now is default against default', async () => {
  const guest = await site.visit('/rules/t3rminator-horde');
  await guest.sees(/^Black is the harder side: the Horde scores about \d+%/);
  await guest.goto('/');
  const open = (name: string) =>
    guest.page.getByRole('article', { name }).getByRole('button', { name: 'Play Zen' }).click();
  await open('T3rminator Horde');
  await guest.sees(/^Black is the harder side/);
  await guest.inspect('dialog-odds');
  await guest.button('Close').click();
  await open('Horde Riot');
  await guest.sees(/^The sides are about even/);
  await guest.button('Play').click();
  await guest.button('Play now').click();
  await guest.button('Got it').click();
  expect((await guest.table()).table.startFen).toMatch(/^rnbsssnr\/pppppppp\/8\/8\/(P{8}\W){4}w .* supers=/);
});
