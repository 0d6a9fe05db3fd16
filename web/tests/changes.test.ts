// A page is sent only what has changed.
import { expect, test } from 'vitest';
import type { TableState } from '../src/generated/protocol';
import { ANYWHERE, useSite } from './harness/site';

const site = useSite();

test('a spectator who misses a move gets the whole game again, and learns why a piece is stuck', async () => {
  const [pair, spectator] = await Promise.all([site.visit(ANYWHERE), site.visit(ANYWHERE)]);
  let states = 0;
  await spectator.page.routeWebSocket(/\/site\/tables\//, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (message.includes('"t":"state"')) states++;
      else if (message.includes('"e7e5"')) return;
      socket.send(message);
    });
  });
  await pair.openTable({ game: 'chess' });
  await spectator.goto(pair.path);
  await expect.poll(() => states).toBe(1);
  await spectator.dismissRules();

  let state: TableState = await pair.table();
  const play = async (uci: string, shown: number) => {
    state = await pair.call<TableState>(`/tables/${state.table.id}`, { t: 'move', uci, after: state.table.step });
    await expect.poll(() => spectator.page.locator('.move-list button').count()).toBe(shown);
  };
  await play('e4', 1);
  await play('e5', 1);
  await play('Nf3', 3);
  await play('Nc6', 4);
  expect(states).toBe(2);
  expect(await spectator.page.locator('[data-fen]').getAttribute('data-fen')).toBe(state.position.fen);

  await spectator.click('e4');
  await expect.poll(() => spectator.line()).toMatch(/Pawn is blocked/);
});
