// What the page shows of time while the server is away, and after the device has slept.
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import type { ArenaView } from '../src/generated/protocol';
import { alternate, seat } from './harness/pair';
import { ANYWHERE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite('--variants', fileURLToPath(new URL('unhurried', import.meta.url)));

/** Every timer on the page, in seconds. */
async function timers({ page }: Visitor): Promise<number[]> {
  const texts = await page.getByRole('timer').allInnerTexts();
  return texts
    .flatMap((text) => text.match(/[\d:]+/g) ?? [])
    .map((time) => time.split(':').reduce((sum, part) => sum * 60 + Number(part), 0));
}

test('a clock, a draft and an arena stand still while the server is away, and then go on from there', async () => {
  const visit = () => site.visit(ANYWHERE);
  const [white, black, drafter, host] = await Promise.all([visit(), visit(), visit(), visit()]);
  const watchers = [white, drafter, host];
  for (const visitor of [...watchers, black]) visitor.expectErrors(/WebSocket connection/);
  await seat(white, black, { game: 'chess', clock: '1+0' });
  await host.signUp('Host');
  const { code } = await host.call<ArenaView>('/arenas', { name: 'Evening', game: 'chess', clock: '3+2', minutes: 10 });
  await host.call(`/arenas/${code}/start`, {});
  await host.goto(`/arena/${code}`);
  await alternate(white, black, 'e2e4 e7e5');
  const zen = { kind: 'zen', level: 'calm' } as const;
  await drafter.openTable({ game: 'horde-riot', opponent: zen, clock: '7+0', draft: { timed: true } });

  await site.server.kill();
  await Promise.all([white.sees('Connection lost'), drafter.sees('Connection lost'), host.sees('Offline')]);
  const stopped = await Promise.all(watchers.map(timers));
  expect(stopped.map((times) => times.length)).toEqual([2, 1, 1]);
  for (const { page } of watchers) {
    await page.clock.install();
    await page.clock.fastForward('20:00');
    await page.clock.runFor(600);
  }
  expect(await Promise.all(watchers.map(timers))).toEqual(stopped);

  await site.server.start();
  for (const [index, visitor] of watchers.entries()) {
    const before = Math.min(...(stopped[index] ?? []));
    await expect.poll(async () => (await timers(visitor)).at(-1)).toBeLessThan(before);
    expect((await timers(visitor)).at(-1)).toBeGreaterThan(before - 15);
  }
});

test('a page that wakes with dead sockets finds out at once', async () => {
  const [white, black] = await Promise.all([site.visit(ANYWHERE), site.visit(ANYWHERE)]);
  const { page } = black;
  // A socket from before the last sleep carries nothing but beats, so that its silence gives nothing away.
  let sleeps = 0;
  await page.routeWebSocket(/socket/, (socket) => {
    const born = sleeps;
    socket.connectToServer().onMessage((message) => {
      if (born === sleeps || message.includes('"beat"')) socket.send(message);
    });
  });
  await black.signUp('Sleeper');
  await seat(white, black, { game: 'chess' });

  const wakings = [
    () => page.evaluate(() => document.dispatchEvent(new Event('visibilitychange'))),
    () => page.evaluate(() => dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))),
    () => page.clock.setSystemTime(Date.now() + 3_600_000),
  ];
  for (const [index, wake] of wakings.entries()) {
    const file = 'abc'.charAt(index);
    sleeps++;
    await white.play(`${file}2${file}3`);
    await white.call('/tables', {
      game: 'chess',
      clock: `${index + 1}+0`,
      opponent: { kind: 'named', name: 'Sleeper' },
    });
    expect(await page.locator('.move-list button').count()).toBe(2 * index);
    await wake();
    await black.button(new RegExp(`^${index + 1} challenge`)).waitFor();
    await black.play(`${file}7${file}6`);
  }
});
