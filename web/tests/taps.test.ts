// Nothing final comes under a finger, and a double tap does a thing once.
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { alternate, seat } from './harness/pair';
import { ANYWHERE, PHONE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

/** Its middle, once it takes taps. */
async function spotOf(control: Locator): Promise<[number, number]> {
  await control.and(control.page().locator(':not([data-resting])')).waitFor();
  await control.scrollIntoViewIfNeeded();
  const box = await control.boundingBox();
  if (!box) throw new Error('It is not shown.');
  return [box.x + box.width / 2, box.y + box.height / 2];
}

const rested = ({ page }: Visitor) => page.waitForFunction(() => !document.querySelector('[data-resting]'));
const plies = ({ page }: Visitor) => page.locator('.move-list button').count();

/** Taps where the control is as soon as it is there, and tells whether the tap would reach it. */
function reachedOnArrival({ page }: Visitor, words: string): Promise<boolean> {
  return page.evaluate(
    (words) =>
      new Promise<boolean>((resolve) => {
        new MutationObserver((_, observer) => {
          const button = [...document.querySelectorAll('button')].find((each) => each.textContent.trim() === words);
          if (!button) return;
          observer.disconnect();
          button.scrollIntoView({ block: 'nearest' });
          const { x, y, width, height } = button.getBoundingClientRect();
          resolve(button.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
        }).observe(document.body, { subtree: true, childList: true, characterData: true });
      }),
    words,
  );
}

test('Take back undoes one move for a double tap, and no number of taps on it or on Resign ends the game', async () => {
  const visitor = await site.visit(ANYWHERE, PHONE);
  const { page } = visitor;
  await visitor.openTable({ game: 'chess' });
  await visitor.play('e2e4', 'e7e5', 'g1f3');
  const takeBack = await spotOf(visitor.button('Take back'));
  const resign = await spotOf(visitor.button('Resign'));

  // The second tap comes just as the first has been carried out, when it would be a command of its own.
  const secondTapReaches = page.evaluate(
    ([x, y]) =>
      new Promise<boolean>((resolve) => {
        let tappedAt = 0;
        addEventListener('click', () => (tappedAt = performance.now()));
        new MutationObserver(() => {
          const isDouble = performance.now() - tappedAt < 450;
          resolve(isDouble && !!document.elementFromPoint(x, y)?.closest('button'));
        }).observe(document.querySelector('.move-list') ?? document.body, { subtree: true, childList: true });
      }),
    takeBack,
  );
  await page.touchscreen.tap(...takeBack);
  expect(await secondTapReaches).toBe(false);
  await rested(visitor);
  await page.mouse.dblclick(...takeBack, { delay: 60 });
  await rested(visitor);
  await expect.poll(() => plies(visitor)).toBe(1);

  for (let taps = 0; taps < 4; taps++) {
    await page.touchscreen.tap(...takeBack);
    await rested(visitor);
  }
  expect(await plies(visitor)).toBe(0);
  expect(await spotOf(visitor.button('Resign'))).toEqual(resign);

  for (const spot of [resign, await spotOf(visitor.button('Draw'))]) {
    for (const asks of [true, false]) {
      await page.touchscreen.tap(...spot);
      await expect.poll(() => visitor.button('No').isVisible()).toBe(asks);
      await rested(visitor);
    }
  }
  expect((await visitor.table()).table.result).toBeNull();

  await visitor.button('Resign').focus();
  await page.keyboard.down('Enter');
  await visitor.button('Resign the game?').waitFor();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.keyboard.press('Escape');
  await expect.poll(() => page.locator(':focus').innerText()).toMatch(/^\s*Resign$/);
  expect((await visitor.table()).table.result).toBeNull();

  const rematch = reachedOnArrival(visitor, 'Rematch');
  await visitor.button('Resign').click();
  await visitor.button('Resign the game?').click();
  expect(await rematch).toBe(false);
  await expect.poll(() => page.locator(':focus').getAttribute('aria-label')).toBe('Result');
});

test('what the opponent does moves no button, and puts none under a finger', async () => {
  const [white, black] = await Promise.all([site.visit(ANYWHERE), site.visit(ANYWHERE, PHONE)]);
  await black.signUp('Jebe');
  await seat(white, black, { game: 'chess' });
  const callOff = await spotOf(black.button('Call off'));
  const resign = reachedOnArrival(black, 'Resign');
  await alternate(white, black, 'e2e4 e7e5');
  expect(await resign).toBe(false);

  const accept = reachedOnArrival(black, 'Accept');
  await white.button('Draw').click();
  await white.button('Offer a draw?').click();
  expect(await accept).toBe(false);
  expect(await spotOf(black.button('Resign'))).toEqual(callOff);

  await black.goto(ANYWHERE);
  const challenge = reachedOnArrival(black, 'Accept');
  for (const clock of ['none', '5+0'])
    await white.call('/tables', { game: 'chess', clock, opponent: { kind: 'named', name: 'Jebe' } });
  expect(await challenge).toBe(false);

  // The second card moves up to where the first was.
  const cards = black.page.locator('.challenges .card');
  await cards.nth(1).waitFor();
  await rested(black);
  const nextIsReached = black.page.evaluate(
    () =>
      new Promise<boolean>((resolve) => {
        const list = document.querySelector('.challenges') ?? document.body;
        new MutationObserver(() => {
          const { x, y } = (list.querySelector('button') ?? list).getBoundingClientRect();
          resolve(!!document.elementFromPoint(x + 20, y + 20)?.closest('button'));
        }).observe(list, { childList: true });
      }),
  );
  await black.button('Decline').first().click();
  expect([await nextIsReached, await cards.count()]).toEqual([false, 1]);
});
