import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import type { Design } from '../src/generated/protocol';
import { ANYWHERE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

const titled = (title: string) => `title = "${title}"\nextends = "chess"\n`;
const file = (page: Page) => page.getByLabel('The variant file');
const holds = (page: Page, text: string) => expect.poll(() => file(page).inputValue()).toContain(text);
const link = (page: Page, name: string) => page.getByRole('link', { name, exact: true }).last();
const titles = async (designer: Visitor) =>
  (await designer.call<Design[]>('/designs')).map(({ title }) => title).sort();
const upload = (page: Page, buffer: Buffer) =>
  page.locator('[type="file"]').setInputFiles({ name: 'mine.toml', mimeType: 'text/plain', buffer });

async function save(designer: Visitor, title: string) {
  await file(designer.page).fill(titled(title));
  await designer.button('Save').click();
  await designer.button('Saved').waitFor();
}

test('each new game is saved as its own, and signing up keeps the one that is shown', async () => {
  const designer = await site.visit('/workshop');
  const { page } = designer;
  await save(designer, 'First');
  await designer.signUp('Borte');
  await holds(page, 'First');

  await designer.button('My games').click();
  await link(page, 'Make a new game').click();
  await holds(page, 'My Chess');
  await save(designer, 'Second');
  await page.getByRole('banner').getByRole('link', { name: 'Workshop' }).click();
  await holds(page, 'My Chess');
  await save(designer, 'Third');
  await page.goBack();
  await holds(page, 'Second');

  await designer.pickGame('horde', 'Start from…');
  await designer.button('As a new game').click();
  await holds(page, 'My Horde');
  await save(designer, 'Fourth');
  await upload(page, Buffer.from(titled('Fourth, again')));
  await designer.button('In place of this game').click();
  await holds(page, 'again');
  await designer.button('Save').click();
  await expect.poll(() => titles(designer)).toEqual(['First', 'Fourth, again', 'Second', 'Third']);
});

test('no way to another text loses a draft, and those of the last release are still there', async () => {
  const designer = await site.visit(ANYWHERE);
  const { page } = designer;
  const { id } = await designer.call<Design>('/designs', { text: titled('Stored') });
  const earlier = JSON.stringify({ new: titled('Old'), [id]: titled('Old changes') });
  await page.evaluate((drafts) => localStorage.setItem('khagan.workshop-drafts', drafts), earlier);
  await designer.goto(`/workshop/${id}`);
  await holds(page, 'Stored');
  await link(page, 'Old changes').click();
  await holds(page, 'Old changes');

  await designer.goto('/rules/horde');
  await link(page, 'Change the rules').click();
  await holds(page, 'My Horde');
  await link(page, 'Old').click();
  await holds(page, '"Old"');
  await upload(page, Buffer.from(titled('Opened')));
  await holds(page, 'Opened');
  await designer.pickGame('orda', 'Start from…');
  await holds(page, 'My Orda');
  await file(page).fill(titled('Shared'));

  const tab = await page.context().newPage();
  await tab.goto('/workshop');
  await holds(tab, 'Shared');
  await file(tab).fill(titled('Left'));
  await link(page, 'Opened').waitFor();
  await file(page).fill(titled('Right'));
  for (const [one, title] of [
    [tab, 'Left'],
    [page, 'Right'],
  ] as const) {
    await one.reload();
    await holds(one, title);
  }
  await tab.close();

  await designer.button('My games').click();
  const listed = () => page.locator('.design-entry a').allInnerTexts();
  await designer.button('Delete Stored').waitFor();
  expect((await listed()).sort()).toEqual(['Left', 'Old', 'Old changes', 'Opened', 'Right', 'Stored']);
  await designer.button('Discard Right').click();
  await designer.inspect('workshop-drafts');
  await designer.button('Discard for good').click();
  await holds(page, 'My Chess');
  expect(await page.getByRole('link', { name: 'Right' }).count()).toBe(0);
});

test('a stale draft neither hides nor overwrites a newer save, whichever way the designer chooses', async () => {
  const designer = await site.visit('/workshop');
  const { page } = designer;
  designer.expectErrors(/409/);
  await save(designer, 'Original');
  const address = designer.path;
  const saveElsewhere = (title: string) =>
    designer.call(address.replace('workshop', 'designs'), { text: titled(title) });

  await file(page).fill(titled('Stale'));
  await saveElsewhere('Newer');
  await designer.goto(address);
  await holds(page, 'Newer');
  await link(page, 'Stale').click();
  await holds(page, 'Stale');
  await designer.button('Save').click();
  await designer.sees('There are two versions');
  await designer.inspect('workshop-versions');
  await designer.button('Keep both').click();
  await expect.poll(() => titles(designer)).toEqual(['Newer', 'Stale']);

  await designer.goto(address);
  await file(page).fill(titled('Mine'));
  await saveElsewhere('Newest');
  await designer.button('Save and share').click();
  await designer.button('Open the saved one').click();
  await holds(page, 'Newest');
  await link(page, 'Mine').click();
  await holds(page, 'Mine');
  await designer.button('Save').click();
  await designer.button('Replace the saved one').click();
  await expect.poll(() => titles(designer)).toEqual(['Mine', 'Stale']);
  await link(page, 'Newest').click();
  await holds(page, 'Newest');
});

test('words still in their field are shared, saved, downloaded, played and kept', async () => {
  const designer = await site.visit('/workshop');
  const { page } = designer;
  const type = (title: string) => page.getByLabel('Title', { exact: true }).fill(title);
  await save(designer, 'Plain');
  await designer.choose(/^Rules$/);
  await type('Shared');
  await designer.button(/share$/i).click();
  await designer.sees('Share Shared');
  await designer.button('Close').click();

  designer.expectErrors(/ERR_FAILED/);
  await page.route('**/workshop/preview', (route) => route.abort());
  await type('Saved');
  await designer.button('Save').click();
  await page.locator('.workshop > header [role="alert"]').waitFor();
  expect(await titles(designer)).toEqual(['Shared']);
  await page.unroute('**/workshop/preview');
  await designer.button('Save').click();
  await expect.poll(() => titles(designer)).toEqual(['Saved']);

  await type('Fetched');
  const [download] = await Promise.all([page.waitForEvent('download'), designer.button('Download the file').click()]);
  expect(download.suggestedFilename()).toBe('fetched.toml');
  expect(readFileSync(await download.path(), 'utf8')).toBe(titled('Fetched'));

  await type('Reloaded');
  await page.reload();
  await holds(page, 'Reloaded');
  await designer.choose(/^Rules$/);
  await type('Played');
  await designer.button('Play Zen').click();
  await page.getByRole('dialog', { name: 'Played' }).waitFor();
});

test('a form says what else it has changed, and a file reads the same however it was saved', async () => {
  const designer = await site.visit('/workshop?from=t3rminator-horde');
  const { page } = designer;
  await page.getByLabel('Ranks').selectOption('10');
  await designer.sees('T3rminator › copies › locks on rank: was 8, and is now 10.');
  await designer.inspect('workshop-notes');

  const clean = (name: string) => `${titled(`Café ${name}`)}start = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"\n`;
  const forms: Record<string, (text: string) => Buffer> = {
    bom: (text) => Buffer.from(`\ufeff${text}`),
    crlf: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
    cr: (text) => Buffer.from(text.replaceAll('\n', '\r')),
    little: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    big: (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    windows: (text) => Buffer.from(text, 'latin1'),
  };
  for (const [name, encode] of Object.entries(forms)) {
    await upload(page, encode(clean(name)));
    await page.getByRole('heading', { name: `Café ${name}`, exact: true }).waitFor();
    expect(await file(page).inputValue()).toBe(clean(name));
  }
  await upload(page, Buffer.from(titled('\xcc\xe8\xf5\xe0\xe8\xeb \xd2\xe0\xeb\xfc'), 'latin1'));
  await page.getByRole('heading', { name: 'Михаил Таль', exact: true }).waitFor();
  await upload(page, Buffer.from([0x89, 0x50, 0, 0]));
  await designer.sees('mine.toml is not a text file');
});

test('a game against Zen is played on from its review by its own rules, after the next save', async () => {
  const designer = await site.visit('/workshop');
  const { page } = designer;
  await file(page).fill(`${titled('Camels')}pieces.N.moves = "C"\n`);
  await designer.button('Play Zen').click();
  await designer.button('Play').click();
  await page.waitForURL(/\/t\//);
  const table = designer.path;
  await designer.play('b1c4');
  await designer.call(table.replace('/t/', '/tables/'), { t: 'resign' });
  await designer.call('/designs', { text: titled('Another') });

  for (const editing of [false, true]) {
    await designer.goto(table.replace('/t/', '/review/'));
    if (editing) await link(page, 'Edit position').click();
    if (editing) await designer.button('Start position').waitFor();
    await designer.button('Play from here').click();
    await designer.button('Play').click();
    await page.waitForURL(/\/t\//);
    expect((await designer.table()).info.title).toBe('Camels');
  }
});
