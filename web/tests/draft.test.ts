import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { alternate, sitDown } from './harness/pair';
import { PHONE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const games = mkdtempSync(join(tmpdir(), 'khagan-games-'));
const untuned = readFileSync(new URL('../../crates/rules/tests/untuned-riot.toml', import.meta.url), 'utf8');
writeFileSync(join(games, 'horde-riot.toml'), `${untuned}seconds = 600\nsupers.seconds = 600`);
afterAll(() => rmSync(games, { recursive: true }));
const site = useSite('--variants', games);

const WHOLE_GAME = 'e3e4 a7a5 a3a5 f7f5 e4f5 e7e6 f5e6 d8h4 g3h4 g7g5 h4g5 h7h6 g5h6 c7c5 e6d7 c5c4 d3c4 b7b5 c4b5';

async function shows(visitor: Visitor, square: string, words: string) {
  await expect.poll(() => visitor.square(square).getAttribute('aria-label')).toBe(`${square}, ${words}`);
}

const price = (visitor: Visitor) => visitor.page.getByRole('meter', { name: 'Price' }).getAttribute('aria-valuenow');

async function openDialog(visitor: Visitor) {
  await visitor.page.getByRole('article', { name: 'Horde Riot' }).getByRole('button', { name: 'Play Zen' }).click();
}

test('two new accounts play a whole game at a collection table, from the draft to unlocking a piece', async () => {
  const [ada, bo, watcher] = await Promise.all([site.visit(), site.visit('/', PHONE), site.visit()]);
  await Promise.all([ada.signUp('Ada'), bo.signUp('Bo')]);
  await openDialog(ada);
  await ada.choose('Friend');
  await ada.choose('White');
  await ada.choose('7+0');
  await ada.inspect('draft-settings');
  await ada.button('Get a link').click();
  await ada.sees('Waiting for your friend');

  await watcher.goto(ada.path);
  await watcher.sees('This is a collection table');
  await bo.goto(ada.path);
  for (const setting of ['Collection', 'Black’s price limit: 34', 'En passant: on']) await bo.sees(setting);
  await bo.button('Play as Black').click();

  await ada.page.getByRole('timer', { name: 'Seconds left' }).waitFor();
  await ada.click('a4', 'h3');
  await shows(ada, 'a4', 'White Warrior, your pick');
  await shows(ada, 'd8', 'secret');
  await shows(bo, 'a4', 'secret');
  await shows(bo, 'd8', 'Black Queen, lent');
  await shows(watcher, 'h3', 'secret');
  await ada.inspect('draft-white');
  await bo.inspect('draft-black');

  bo.expectErrors(/400/);
  await bo.choose(/^Silver/);
  await bo.click('d8');
  await bo.sees('You have not unlocked the Silver.');
  await bo.choose('Empty a square');
  await bo.click('a8', 'b8', 'c8', 'e8', 'f8', 'g8', 'h8');
  await expect.poll(() => price(bo)).toBe('9');
  await ada.sees('White has no fourth rank');
  await shows(ada, 'a3', 'White Warrior, your pick');
  await ada.button('Ready').click();
  await bo.sees('Ada is ready');
  await bo.button('Ready').click();

  for (const player of [ada, bo]) await player.button('Flip the board').waitFor();
  await sitDown(ada, bo);
  expect((await ada.table()).table.startFen).toBe('3q4/pppppppp/8/8/8/WPPPPPPW/PPPPPPPP/PPPPPPPP w - - 0 1');
  await alternate(ada, bo, WHOLE_GAME);
  await watcher.sees('White wins by capturing every piece');
  await bo.sees('You earned 0 pawnpoints');
  await ada.sees('You earned 17 pawnpoints');

  await ada.page.getByRole('link', { name: 'Go to the armoury' }).click();
  await ada.button('Unlock the Knight for 15 pawnpoints').dblclick();
  await ada.page.getByRole('article', { name: 'Knight' }).getByText('Owned').waitFor();
  await ada.page.reload();
  await ada.sees(/^\s*2 pawnpoints$/);
  await ada.inspect('armoury');
});

test('a guest prepares an army, takes it with one key, and gives out Supers', async () => {
  const guest = await site.visit('/armoury');
  const { page } = guest;
  await page.getByRole('region', { name: 'Armies for Black' }).getByRole('link', { name: 'New army' }).click();
  await page.getByRole('slider').fill('40');
  await page.keyboard.press('Tab');
  await page.getByLabel('Type picks').fill('Qe8 wa7');
  await page.keyboard.press('Enter');
  await expect.poll(() => price(guest)).toBe('40');
  await guest.drag('a8', 'b8');
  await shows(guest, 'b8', 'Black Rook, your pick');
  await page.getByLabel('The army’s name').fill('<i>Queens</i>');
  await guest.inspect('army-editor');
  await guest.button('Save').click();
  await guest.sees('Price 40');
  await guest.inspect('armoury-guest');

  await guest.openTable({
    game: 'horde-riot',
    opponent: { kind: 'zen', level: 'calm' },
    side: 'black',
    draft: { limit: 40 },
  });
  await guest.button(/^<i>Queens<\/i>/).waitFor();
  await page.keyboard.press('1');
  await shows(guest, 'e8', 'Black Queen, your pick');
  await guest.inspect('draft-zen');
  await page.keyboard.press('r');

  await guest.sees('Give out Supers');
  guest.expectErrors(/400/);
  await guest.click('d8', 'a7', 'e8');
  await guest.sees('Only one Queen may hold a Super.');
  await guest.click('b7');
  await shows(guest, 'b7', 'Black Pawn, holds its Super');
  await guest.inspect('supers');
  await guest.button('Ready').click();
  await page.locator('.move-list button').first().waitFor();
  expect((await guest.table()).table.startFen).toMatch(/^nrbqqbnr\/wppppppp\/.* supers=.+,a7,b7,d8$/);
});

test('one more click skips the draft against Zen', async () => {
  const guest = await site.visit('/', PHONE);
  await openDialog(guest);
  await guest.button('Play').click();
  await guest.button('Play now').click();
  await guest.button('Got it').click();
  const { moves } = (await guest.table()).position;
  await guest.play(moves.find((move) => move.kind === 'plain')?.uci ?? '');
  await guest.page.locator('.move-list button').nth(1).waitFor();
});

test('at one screen the two draft in turn, each unseen by the other', async () => {
  const pair = await site.visit();
  await pair.openTable({ game: 'horde-riot' });
  await pair.sees('Black drafts');
  await pair.click('a7');
  await pair.button('Ready').click();
  await pair.sees('White drafts');
  await shows(pair, 'a7', 'secret');
  await pair.button('Play now').click();
  await pair.button('Flip the board').waitFor();
  expect((await pair.table()).table.startFen).toMatch(/^rnbqgbnr\/wppppppp\/.* supers=/);
});
