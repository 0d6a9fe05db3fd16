import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { Created, Design, Preview } from '../src/generated/protocol';
import { BINARY } from './harness/server';
import { ANYWHERE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

const MINI = 'title = "<b>Mini</b>"\nextends = "chess"\nstart = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"\n';

const file = (designer: Visitor) => designer.page.getByLabel('The variant file');
const settled = (designer: Visitor) => designer.page.locator('.workshop[aria-busy="false"]').waitFor();
const holds = (designer: Visitor, text: string) => expect.poll(() => file(designer).inputValue()).toContain(text);

async function enter(designer: Visitor, label: string, text: string) {
  await settled(designer);
  await designer.page.getByLabel(label, { exact: true }).fill(text);
  await designer.page.keyboard.press('Enter');
  await holds(designer, text);
}

/** Draws a piece that moves as a knight, and captures towards each of `captures`. */
async function drawRider(designer: Visitor, way: 'Slide' | 'Step or jump', captures: string[]) {
  const click = (square: string) => designer.button(new RegExp(`^${square}(:|$)`)).click();
  await designer.button('Clear the moves').click();
  await designer.choose('Step or jump');
  await designer.choose(/^Move$/);
  await click('2 forward, 1 right');
  await designer.choose(way);
  await designer.choose(/^Capture$/);
  for (const square of captures) await click(square);
  await settled(designer);
}

test('Orda Mirror is built from chess with no TOML typed, and its perft is the built-in game’s', async () => {
  const designer = await site.visit('/workshop');
  const { page } = designer;
  const kind = (name: string) => page.getByRole('group', { name: 'Kinds of piece' }).getByRole('button', { name });
  const [straight, diagonal] = ['1 forward', '1 forward, 1 right'];

  await designer.choose(/^Rules$/);
  await enter(designer, 'Title', 'Riders');
  await page.getByRole('switch', { name: 'Castling' }).click();
  await designer.choose('Pieces');
  for (const [old, letter, name, way, captures] of [
    ['Rook', 'R', 'Lancer', 'Slide', [straight]],
    ['Bishop', 'B', 'Falcon', 'Slide', [diagonal]],
    ['Knight', 'N', 'Keshig', 'Step or jump', [straight, diagonal]],
  ] as const) {
    await kind(old).click();
    await enter(designer, `Name of piece ${letter}`, name);
    await drawRider(designer, way, [...captures]);
  }
  await kind('Queen').click();
  await designer.button('Remove this piece').click();
  await designer.button('New piece').click();
  await designer.button('Y').click();
  await enter(designer, 'Name of piece Y', 'Yurt');
  await designer.button('Picture').click();
  await page.getByLabel('Search').fill('hut');
  await designer.button('hut').click();
  await drawRider(designer, 'Slide', [straight, diagonal]);
  await holds(designer, 'moves = "mNcQ"');
  await designer.inspect('workshop-pieces');
  await kind('Pawn').click();
  await page.getByRole('group', { name: 'Promotes to' }).getByRole('button', { name: 'Yurt' }).click();

  await designer.choose('Board');
  await designer.button('White Yurt').click();
  await designer.click('d4');
  await holds(designer, '3Y4');
  await designer.button('Move pieces').click();
  await designer.drag('d4', 'd1');
  await holds(designer, 'RNBYKBNR');
  await designer.button('Copy to the far side').click();
  await holds(designer, 'rnbykbnr');

  const folder = mkdtempSync(join(tmpdir(), 'khagan-workshop-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [download] = await Promise.all([page.waitForEvent('download'), designer.button('Download the file').click()]);
  await download.saveAs(join(folder, download.suggestedFilename()));
  expect(readFileSync(join(folder, 'riders.toml'), 'utf8')).toBe(await file(designer).inputValue());
  const perft = (...args: string[]) =>
    execFileSync(BINARY, ['perft', '--variants', folder, ...args], { encoding: 'utf8' })
      .trim()
      .split('\n')
      .at(-1);
  expect(perft('riders', '4')).toBe(perft('orda-mirror', '4'));
  // Promotions lie deeper than that.
  const ending = (king: string) => `8/P6${king.toLowerCase()}/8/8/8/8/p6${king}/8 w - - 0 1`;
  expect(perft('riders', '4', '--fen', ending('K'))).toBe(perft('orda-mirror', '4', '--fen', ending('X')));
});

test('an error is shown at its line, the last good game stays, and a reload loses nothing', async () => {
  const designer = await site.visit('/workshop?from=orda-mirror');
  await holds(designer, 'extends = "orda-mirror"');
  const game = designer.page.getByRole('region', { name: 'The game' });
  await game.locator('[data-square="a1"][aria-label*="Lancer"]').click();
  await game.locator('[data-square="a4"]').click();
  await designer.sees(/in the Lancer's way|goes to a4 only to capture/);

  await file(designer).fill(`${MINI}[pieces.Q]\nmovs = "K"\n`);
  await designer.sees(/did you mean `moves`/);
  expect(await designer.page.locator('.source .wrong').innerText()).toBe('movs = "K"');
  await designer.sees(/the game as it last worked/);
  await designer.inspect('workshop-error');
  await designer.goto('/workshop');
  await holds(designer, 'movs');

  const utf16 = Buffer.from(`\ufeff${MINI.replaceAll('\n', '\r\n')}`, 'utf16le');
  await designer.page
    .locator('[type="file"]')
    .setInputFiles({ name: 'mini.toml', mimeType: 'text/plain', buffer: utf16 });
  await designer.choose('Rules page');
  await game.getByRole('heading', { name: '<b>Mini</b>' }).waitFor();
  await designer.choose(/^Rules$/);
  await designer.inspect('workshop-rules');
  await designer.button('Undo').click();
  await holds(designer, 'movs');
});

test('a balance test finds a lopsided game, and Zen plays one that is not saved', async () => {
  const designer = await site.visit('/workshop');
  await file(designer).fill('title = "Unfair"\nextends = "chess"\nstart = "4k/5/5/Q4/KR3 w - - 0 1"\n');
  await designer.page.getByRole('heading', { name: 'Unfair' }).waitFor();
  await designer.choose('Balance');
  await designer.button('Run a balance test').click();
  await designer.sees(/There is a forced win in \d for White/);
  await designer.inspect('workshop-balance');

  await file(designer).fill(MINI);
  await designer.button('Play Zen').click();
  await designer.button('Play').click();
  await designer.button('Got it').or(designer.button('Hint')).first().waitFor();
  await designer.play('a2a3');
  await expect.poll(async () => (await designer.table()).table.moves.length).toBe(2);
  expect(await designer.call('/designs')).toEqual([]);
});

test('a saved game is shared, is never rated, and keeps its rules at a table once it is edited', async () => {
  const [designer, friend] = [await site.visit('/workshop'), await site.visit(ANYWHERE)];
  await designer.signUp('Hoelun');
  await friend.signUp('Jebe');
  await file(designer).fill(MINI);
  await designer.button('Save and share').click();
  const link = new URL(await designer.page.getByLabel(/Its rules page/).inputValue()).pathname;
  const id = link.replace('/rules/', '');
  await designer.button('Offer it in the lobby').click();
  await designer.button('Open a table').click();
  await designer.page.waitForURL(/\/t\//);
  const table = designer.path;

  await friend.goto('/lobby');
  await friend.sees(/<b>Mini<\/b>/);
  await friend.call(table.replace('/t/', '/tables/'), { t: 'join' });
  await designer.goto(`/workshop/${id}`);
  await designer.page.getByLabel('Files').selectOption('6');
  await designer.button('Save').click();
  await designer.button('Saved').waitFor();

  await friend.goto(link);
  expect(await friend.page.locator('.rules-head .mini-board').getAttribute('style')).toContain('--files: 6');
  friend.expectErrors(/403/);
  await expect(friend.call(`/designs/${id}`, { text: MINI })).rejects.toThrow(/someone else's/);

  await designer.button('My games').click();
  await designer.button('Delete <b>Mini</b>').click();
  await designer.button('Delete for good').click();
  await designer.sees('You have not saved a game yet.');
  friend.expectErrors(/ERR_CONNECTION|WebSocket/);
  designer.expectErrors(/ERR_CONNECTION|WebSocket/);
  await site.server.kill();
  await site.server.start();
  await friend.goto(table);
  const state = await friend.table();
  expect([state.info.files, state.table.settings.rated, state.table.phase]).toEqual([5, false, 'playing']);
  await friend.goto((await friend.page.getByRole('link', { name: 'All the rules' }).getAttribute('href')) ?? '');
  expect(await friend.page.locator('.rules-head .mini-board').getAttribute('style')).toContain('--files: 5');
});

test('uploads have limits, and extend only the site’s own games', async () => {
  const designer = await site.visit(ANYWHERE);
  designer.expectErrors(/status of 4\d\d/);
  const save = (text: string) => designer.call<Design>('/designs', { text });
  const error = async (text: string) => (await designer.call<Preview>('/workshop/preview', { text })).error?.text;
  const choices = (option: string) =>
    `[options.${option}]\ndefault = "1"\nchoices = { ${[...'1234567'].map((n) => `${n} = {}`).join(', ')} }\n`;

  await expect(save(`${MINI}#${'x'.repeat(32_000)}`)).rejects.toThrow(/the workshop takes 32000/);
  await expect(save('extends = "chess"')).rejects.toThrow(/`title` must have 1 to 60 characters/);
  expect(await error(MINI + choices('a') + choices('b'))).toMatch(/the workshop takes 11/);
  expect(await error('extends = "../variants/chess"')).toMatch(/unknown game/);
  const { id } = await save(MINI);
  expect(await error(`extends = "${id}"`)).toMatch(/unknown game/);
  await expect(designer.call<Created>('/tables', { game: '~none', opponent: { kind: 'local' } })).rejects.toThrow(
    /no such game/,
  );

  const { designs } = await designer.call<{ designs: Design[] }>('/account/data');
  expect(designs.map((design) => design.text)).toEqual([MINI]);
  await designer.page.request.post('/site/account/delete', { data: { password: '' } });
  await expect(designer.call(`/designs/${id}`)).rejects.toThrow(/no such game/);
});
