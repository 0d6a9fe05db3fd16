// Clicks that come before the page has settled.
import { expect, test } from 'vitest';
import type { TableState } from '../src/generated/protocol';
import { ANYWHERE, useSite } from './harness/site';

const site = useSite();

test('a double click that captures leaves the card with the piece that moved', async () => {
  const pair = await site.visit(ANYWHERE);
  let release = () => {};
  await pair.page.routeWebSocket(/\/site\/tables\//, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => (release = () => server.send(message)));
  });
  await pair.openTable({ game: 'chess', fen: '4k3/7p/8/3p4/8/2N5/8/4K3 w - - 0 1' });
  await pair.click('c3');
  await pair.square('d5').dblclick();
  await expect.poll(() => (release(), pair.page.locator('.move-list button').count())).toBe(1);
  expect(await pair.page.locator('.piece-card h3').innerText()).toMatch(/^Knight/);
});

test('“Try again” puts the failure away while it tries', async () => {
  const visitor = await site.visit(ANYWHERE);
  const { page } = visitor;
  visitor.expectErrors(/ERR_FAILED/);
  await page.route('**/site/armoury/**', (route) => route.abort(), { times: 1 });
  await visitor.goto('/armoury');
  await page.route('**/site/armoury/**', async (route) => {
    await page.getByRole('status', { name: 'Loading' }).waitFor();
    await route.continue();
  });
  await visitor.button('Try again').click();
  await page.getByRole('heading', { name: 'Armoury' }).waitFor();
});

test('a double click on a move goes to that move, although the list scrolls', async () => {
  const pair = await site.visit(ANYWHERE, { viewport: { width: 1366, height: 600 } });
  const { page } = pair;
  await pair.openTable({ game: 'chess' });
  const route = pair.path.replace('/t/', '/tables/');
  const pushes = (white: number, black: number) => [...'abcdefgh'].flatMap((file) => [file + white, file + black]);
  const moves = [...pushes(3, 6), ...pushes(4, 5), 'Ra2', 'Ra7', 'Rb2', 'Rb7', 'Rc2', 'Rc7', 'Rd2', 'Rd7'];
  let { table } = await pair.table();
  for (const uci of moves) ({ table } = await pair.call<TableState>(route, { t: 'move', uci, after: table.step }));

  for (const path of [pair.path, `/analysis?table=${table.id}`]) {
    await pair.goto(path);
    const list = page.getByLabel('Moves', { exact: true });
    const move = list.getByRole('button', { name: 'b4', exact: true });
    await move.evaluate((button) => button.scrollIntoView({ block: 'end' }));
    const scrolled = () => list.evaluate((box) => box.scrollTop);
    const before = await scrolled();
    await move.dblclick({ delay: 30 });
    expect(await scrolled()).toBeGreaterThan(before);
    expect(await list.locator('[aria-current=true]').innerText()).toBe('b4');
  }
});

test('a reload straight after a step through a study stays at that move', async () => {
  const visitor = await site.visit('/analysis?game=chess&moves=e2e4,e7e5');
  const { page } = visitor;
  await visitor.button('Previous move').click();
  await page.reload();
  expect(await page.locator('.move-tree [aria-current=true]').innerText()).toBe('e4');
});
