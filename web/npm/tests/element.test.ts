import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { build } from 'vite';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../../tests/harness/chromium';
import { DESKTOP, PHONE, WAIT_MS } from '../../tests/harness/site';
import { Visitor } from '../../tests/harness/visitor';
import type { KhaganBoard } from '../src/element/index.js';
import { pageWith, staticHost, type StaticHost } from './harness/host';
import { PROJECT, samples } from './harness/package';

const PACKAGE = '/node_modules/khagan';
const SCRIPT = `<script type="module" src="${PACKAGE}/element.js"></script>`;
let browser: Browser, host: StaticHost, cdn: StaticHost, visitor: Visitor;

beforeAll(async () => {
  [browser, host, cdn] = await Promise.all([launchChromium(), staticHost(PROJECT), staticHost(PROJECT)]);
});
afterEach(async () => {
  await visitor.page.context().close();
  expect(visitor.errors).toEqual([]);
});
afterAll(async () => {
  await browser?.close();
  for (const one of [host, cdn]) one?.close();
});

async function arrive(device: BrowserContextOptions = {}): Promise<void> {
  const context = await browser.newContext({ ...DESKTOP, reducedMotion: 'reduce', baseURL: host.address, ...device });
  context.setDefaultTimeout(WAIT_MS);
  visitor = new Visitor(await context.newPage(), host.address);
}

async function show(body: string): Promise<void> {
  host.instead.set('/page.html', pageWith(body));
  await visitor.goto('/page.html');
}

const board = (index = 0) => visitor.page.locator('khagan-board').nth(index);
const reaches = (ply: number, index = 0) =>
  board(index)
    .locator('.move-list button')
    .nth(ply - 1)
    .waitFor();
const sans = (index = 0) => board(index).evaluate((element: KhaganBoard) => element.current?.sans);
const change = (properties: Record<string, string | null>) =>
  board().evaluate((element, given) => void Object.assign(element, given), properties);

async function clickOn(index: number, ...squares: string[]): Promise<void> {
  for (const square of squares) await board(index).locator(`[data-square="${square}"]`).first().click();
}

/** An image that fails is no error to the console of every browser. */
async function piecesAreDrawn(): Promise<void> {
  const width = await board()
    .locator('.board .art')
    .first()
    .evaluate(async (art) => {
      const image = Object.assign(new Image(), { src: getComputedStyle(art).backgroundImage.slice(5, -2) });
      await image.decode();
      return image.width;
    });
  expect(width).toBeGreaterThan(0);
}

test('the sample plays Zen in a worker, explains, and fetches only what its game needs', async () => {
  await arrive();
  await show(samples('html').join(''));
  await visitor.click('a4', 'a6');
  await visitor.sees(/Pawn.*(cannot|only)/);
  await visitor.click('a4', 'a5');
  await reaches(2);
  expect(visitor.page.workers()).toHaveLength(1);
  const large = host.sent.map(({ path }) => path).filter((path) => /\.wasm|\/nets\//.test(path));
  expect(large).toEqual([`${PACKAGE}/play.wasm`, expect.stringContaining('/nets/t3rminator-horde.')]);
  await visitor.button('Hint').click();
  await visitor.sees(/^Zen suggests/);
  await visitor.inspect('element-game');
  await visitor.button('Take back').click();
  expect(await sans()).toEqual([]);

  await change({ opponent: 'none', moves: '1. a5 Nf6' });
  await visitor.sees(/T3rminator.*Knight/);
  await visitor.button('All the rules').click();
  await visitor.sees('Try it on the board');
  await visitor.inspect('element-rules');
  expect(await visitor.page.evaluate(() => [document.title, localStorage.length])).toEqual(['A club', 0]);
});

test('on a phone, Horde Riot begins with a draft and Supers', async () => {
  await arrive(PHONE);
  await show(`${SCRIPT}<khagan-board game="horde-riot" opponent="calm" side="black" limit="40"></khagan-board>`);
  await visitor.page.getByLabel('Type picks').fill('Qe8 wa7');
  await visitor.page.keyboard.press('Enter');
  await expect.poll(() => visitor.square('a7').getAttribute('aria-label')).toBe('a7, Black Warrior, your pick');
  await visitor.inspect('element-draft');
  await visitor.button('Ready').click();
  await visitor.sees('Give out Supers');
  await visitor.click('d8', 'a7', 'c8');
  await visitor.sees('Only one Silver may hold a Super.');
  await visitor.inspect('element-supers');
  await visitor.button('Ready').click();
  await reaches(1);
  const start = await board().evaluate((element: KhaganBoard) => element.current?.startFen);
  expect(start).toMatch(/^1sssqss1\/wppppppp\/.* supers=.+,a7,d8$/);
});

test('two boards from another origin keep their own games, keys and events', async () => {
  await arrive();
  visitor.expectErrors(new RegExp(`^${cdn.address}/\\S+$`));
  await show(`<script type="module" src="${cdn.address}${PACKAGE}/element.js"></script>
    <script>addEventListener('khagan-move', ({ target, detail }) => detail.byZen || (document.title = target.game))</script>
    <style>main { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 500px), 1fr)); gap: 1em } h1 { grid-column: 1/-1 }</style>
    <khagan-board game="orda-mirror" opponent="3" colours="steppe"></khagan-board>
    <khagan-board game="illogichess" opponent="calm" side="black" theme="dark"></khagan-board>`);
  await reaches(1, 1);
  await clickOn(0, 'e2', 'e3');
  await reaches(2);
  expect([await visitor.page.title(), (await sans(1))?.length]).toEqual(['orda-mirror', 1]);
  await visitor.page.keyboard.press('Home');
  await visitor.sees('This is an earlier position.');
  expect(await visitor.page.getByText('This is an earlier position.').count()).toBe(1);
  await clickOn(1, 'e6', 'd5');
  await reaches(3, 1);
  await piecesAreDrawn();
  await visitor.inspect('element-two');
});

test('a page’s own shortcuts leave a typed move alone, and a long name stays on its button', async () => {
  await arrive(PHONE);
  host.instead.set('/long.toml', 'extends = "chess"\npieces.Q.name = "Generalissimo"');
  await show(`${SCRIPT}<khagan-board src="long.toml" fen="4k3/P7/8/8/8/8/8/4K3 b - - 0 1"></khagan-board>
    <script>addEventListener('keydown', (event) => event.target.matches('input') || (event.preventDefault(), (document.title = event.key)))</script>`);
  await visitor.page.getByPlaceholder('Type a move').pressSequentially('Kf7\n');
  await visitor.page.keyboard.press('Escape');
  expect([await sans(), await visitor.page.title()]).toEqual([['Kf7'], 'Escape']);
  await visitor.click('a7', 'a8');
  const queen = visitor.page.locator('.promotion').first();
  expect(await queen.evaluate((box) => [box.textContent, box.scrollWidth - box.clientWidth])).toEqual([
    'Generalissimo',
    0,
  ]);
});

test('it works through Vite, beside the referee', async () => {
  const root = join(PROJECT, 'bundled');
  const script = `import 'khagan/element'; import { Game, init } from 'khagan';
    init().then(() => (document.title = new Game('chess').perft(2)));`;
  mkdirSync(root);
  const body = `<script type="module">${script}</script><khagan-board game="horde" opponent="1" side="black"></khagan-board>`;
  writeFileSync(join(root, 'index.html'), pageWith(body));
  await build({ root, base: './', configFile: false, logLevel: 'error' });
  await arrive();
  await visitor.goto('/bundled/dist/index.html');
  await reaches(1);
  await piecesAreDrawn();
  expect(await visitor.page.title()).toBe('400');
  expect(host.sent.map(({ path }) => path)).toContainEqual(expect.stringMatching(/^\/bundled\/.*pawn.*\.svg$/));
});

test('a bad attribute is shown in place of the board, until it is mended', async () => {
  await arrive();
  visitor.expectErrors(/404/);
  await show(`${SCRIPT}<khagan-board></khagan-board>`);
  await visitor.sees('needs the attribute `game` or `src`');
  const mistakes: [string, string, RegExp][] = [
    ['game', 'chees', /chees.*chess/],
    ['opponent', 'clam', /clam/],
    ['side', '<b>red</b>', /`side` is `<b>red<\/b>`: expected white or black/],
    ['fen', '8/8 w', /FEN/],
    ['moves', 'e4 e4', /`e4` is not legal/],
    ['options', 'chess960', /KEY=VALUE/],
    ['limit', '40', /draft/],
    ['src', 'lost.toml', /lost\.toml: the server answered 404/],
    ['src', 'page.html', /page\.html: line 1/],
  ];
  for (const [name, value, words] of mistakes) {
    await change({ game: 'chess', [name]: value });
    await expect.poll(() => board().getByRole('alert').innerText()).toMatch(words);
    if (name === 'game') await visitor.inspect('element-mistake');
    await change({ [name]: null, game: 'chess' });
    await visitor.square('e2').waitFor();
  }
  host.instead.set('/my%20game.toml', 'extends = "chess"\ntitle = "<i>Mine</i>"');
  await change({ game: null, src: 'my game.toml', moves: 'f3 e5 g4' });
  await visitor.sees('<i>Mine</i>');
  await visitor.click('d8', 'h4');
  await visitor.sees(/Black wins by checkmate/);
});

test('each failed download is named, and can be tried again', async () => {
  const [referee, net, worker] = [`${PACKAGE}/play.wasm`, `${PACKAGE}/nets/horde.nnue.deflate`, `${PACKAGE}/worker.js`];
  // Many hosts answer with their front page for a file that they lack.
  host.instead.set(referee, 503).set(worker, 404).set(net, '<!doctype html>');
  await arrive();
  visitor.expectErrors(/503|404/);
  await show(`${SCRIPT}<khagan-board game="horde" opponent="calm" side="black"></khagan-board>`);
  for (const path of [referee, net, worker]) {
    await visitor.sees(host.address + path);
    expect(
      await board()
        .getByRole('alert')
        .evaluate((box) => box.scrollWidth - box.clientWidth),
    ).toBe(0);
    if (path === net) await visitor.inspect('element-no-net');
    host.instead.delete(path);
    await visitor.button('Try again').click();
  }
  await reaches(1);
});
