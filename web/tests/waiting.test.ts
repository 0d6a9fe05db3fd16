// What the page shows while an answer is on its way.
import { expect, test } from 'vitest';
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
