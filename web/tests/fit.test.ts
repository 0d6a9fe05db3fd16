// What a player needs is on the screen, and under nothing, however small the screen is.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import type { Command, Created, Session, TableState } from '../src/generated/protocol';
import { seat, sitDown } from './harness/pair';
import { ANYWHERE, DESKTOP, PHONE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite('--variants', fileURLToPath(new URL('unhurried', import.meta.url)));

const UPRIGHT = ['360x740', '360x640'];
const PHONES = [...UPRIGHT, '844x340', '667x375'];
const LAPTOP = ['1366x640'];

/** At each size, all that each selector finds is whole in the window: not cut off by a box, and not covered. */
async function expectInSight({ page }: Visitor, name: string, sizes: string[], selectors: string[]): Promise<void> {
  for (const size of sizes) {
    const [width = 0, height = 0] = size.split('x').map(Number);
    await page.setViewportSize({ width, height });
    const faults = await page.evaluate((selectors) => {
      scrollTo(0, 0);
      const isWhole = (element: Element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const [x, y] = [(left + right) / 2, (top + bottom) / 2];
        // A button that rests lets the pointer through to its parent.
        const own = (hit: Element | null) => element.contains(hit) || hit === element.parentElement;
        const points = [
          [x, y],
          [x, top + 1],
          [x, bottom - 1],
          [left + 1, y],
          [right - 1, y],
        ] as const;
        return points.every(([x, y]) => own(document.elementFromPoint(x, y)));
      };
      const wide = document.documentElement.scrollWidth > innerWidth ? ['the page is too wide'] : [];
      return wide.concat(
        selectors.filter((selector) => {
          const found = [...document.querySelectorAll(selector)];
          return found.length === 0 || !found.every(isWhole);
        }),
      );
    }, selectors);
    if (process.env.KHAGAN_SHOTS)
      await page.screenshot({ path: join(process.env.KHAGAN_SHOTS, `${name}-${size}.png`) });
    expect.soft(faults, `${name} at ${size}`).toEqual([]);
  }
}

const command = (visitor: Visitor, body: Command) =>
  visitor.call<Required<TableState>>(visitor.path.replace('/t/', '/tables/'), body);

/** Plays a capture if there is one. */
async function playOn(visitor: Visitor): Promise<void> {
  const { table, position } = await visitor.table();
  const move = position.moves.find(({ capture }) => capture) ?? position.moves.at(table.step % position.moves.length);
  await command(visitor, { t: 'move', uci: move?.uci ?? '', after: table.step });
}

const ranks = (...numbers: number[]) => numbers.map((rank) => `[data-square$="${rank}"]`);

const GAME = ['.board', '.seat', '.note-line'];

test('each house game fits a phone, upright or on its side, and a low laptop', async () => {
  const [phone, laptop] = await Promise.all([site.visit(ANYWHERE, PHONE), site.visit(ANYWHERE, DESKTOP)]);
  await Promise.all([phone.signUp('Chabi_of_the_Steppes'), laptop.signUp('Kublai')]);
  const both = async (name: string, onPhone: string[], onLaptop: string[]) => {
    await expectInSight(phone, name, PHONES, onPhone);
    await expectInSight(laptop, name, LAPTOP, onLaptop);
  };
  for (const [from, name] of [
    [phone, 'Kublai'],
    [laptop, 'Chabi_of_the_Steppes'],
  ] as const)
    await from.call('/tables', { game: 'chess', clock: 'none', opponent: { kind: 'named', name } });

  for (const game of ['illogichess', 't3rminator-horde', 'orda-mirror', 'horde-riot']) {
    const hasBox = game === 'illogichess';
    await seat(phone, laptop, { game, clock: hasBox ? 'none' : '5+0' });
    if ((await phone.table()).table.draft) {
      const draft = [...ranks(1, 2, 3, 4), '.draft-header', '.draft-line'];
      await both('draft', draft, [...draft, '.board', '.recruits']);
      await expectInSight(phone, 'draft', UPRIGHT, ['.recruits']);
      for (const stage of ['armies', 'supers'] as const)
        for (const player of [phone, laptop])
          if ((await player.table()).table.draft?.stage === stage)
            await command(player, { t: 'draft', do: 'ready', stage });
      await Promise.all([phone, laptop].map(({ page }) => page.locator('.note-line').waitFor()));
      await sitDown(phone, laptop);
    }
    for (let ply = 0; ply < 4; ply++) await playOn(ply % 2 ? laptop : phone);
    await Promise.all([phone.caughtUp(), laptop.caughtUp()]);
    const box = hasBox ? ['.captured-box'] : [];
    await both(game, [...GAME, '.challenges-button'], [...GAME, '.table-actions', ...box]);

    await command(laptop, { t: 'offer', kind: 'draw', after: (await laptop.table()).table.step });
    await Promise.all([phone.button('Accept').waitFor(), laptop.button('Withdraw').waitFor()]);
    await both(`${game}-offer`, ['.board', '.offer'], [...GAME, '.offer', '.table-actions', ...box]);

    await command(laptop, { t: 'resign' });
    await Promise.all([phone, laptop].map((player) => player.button('Rematch').waitFor()));
    const end = ['.board', '.result h2', '.result .table-actions'];
    await both(`${game}-end`, end, [...end, '.note-line', ...box]);
  }

  await phone.button('1 challenge').click();
  await expectInSight(phone, 'challenge', PHONES, ['.challenges .card']);

  // Against Zen, the panel has the most in it.
  await laptop.openTable({ game: 'illogichess', opponent: { kind: 'zen', level: 'calm' }, side: 'white' });
  await laptop.button('Hint').click();
  await laptop.sees('Zen suggests');
  await expectInSight(laptop, 'zen', LAPTOP, [...GAME, '.table-actions', '.captured-box']);

  for (const view of ['analysis', 'editor']) {
    await phone.goto(`/${view}`);
    await phone.page.locator('.board').waitFor();
    await expectInSight(phone, view, PHONES, ['.board']);
  }
});

test('so do Black’s palettes, a long promotion, a lesson and a full header', async () => {
  const [phone, other] = await Promise.all([site.visit(ANYWHERE, PHONE), site.visit(ANYWHERE)]);
  await phone.openTable({ game: 'horde-riot', opponent: { kind: 'zen', level: 'calm' }, side: 'black' });
  await phone.button('Play now').waitFor();
  await expectInSight(phone, 'draft-black', UPRIGHT, [...ranks(7, 8), '.recruits']);
  await phone.goto('/armoury/horde-riot/black');
  await phone.button('Save').waitFor();
  await expectInSight(phone, 'army-black', UPRIGHT, [...ranks(7, 8), '.recruits']);

  await phone.openTable({ game: 'horde-riot', fen: '7n/P6p/8/8/8/8/8/R7 w - - 0 1' });
  await phone.click('a7', 'a8');
  await expectInSight(phone, 'promotion', PHONES, ['.promotion']);

  await phone.goto('/learn/t3rminator-horde');
  await phone.page.locator('.board').waitFor();
  await expectInSight(phone, 'lesson', ['844x340', '667x375'], ['.board', '.lesson-intro', '.note-line']);

  // A guest's header has the most in it.
  await phone.goto('/analysis');
  const { name } = (await phone.call<Session>('/session', {})).me;
  for (let count = 0; count < 3; count++) {
    const table = { game: 'chess', clock: 'none', side: 'black', opponent: { kind: 'named', name } };
    const { id } = await other.call<Created>('/tables', table);
    if (count < 2) await phone.call(`/tables/${id}`, { t: 'join' });
  }
  await Promise.all([phone.sees('Your turn (2)'), phone.button('1 challenge').waitFor()]);
  await expectInSight(phone, 'header', UPRIGHT, ['.brand', '.header-end > .tag', '.header-end > button']);
});
