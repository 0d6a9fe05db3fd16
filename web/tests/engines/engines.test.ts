// One set of scenarios, in the two engines that the other tests do not use.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Created, Design, NewTable, TableState } from '../../src/generated/protocol';
import { Client } from '../harness/client';
import { openFront, type Front } from '../harness/front';
import { Server } from '../harness/server';
import { DESKTOP } from '../harness/site';
import { startFirefox } from './firefox';
import { Player } from './player';
import { watchErrors } from './watch';
import { startWebKit } from './webkit';

/** WebKit's window is kept from a phone's width by its toolbar. */
const NARROW = 500;

const server = new Server(['--variants', fileURLToPath(new URL('../unhurried', import.meta.url))]);
const errors: string[] = [];
let front: Front;
let watched: Front;

beforeAll(async () => {
  await server.start();
  front = await openFront(server);
  watched = await watchErrors(front.address, errors);
});
afterAll(async () => {
  await watched?.close();
  await front?.close();
  await server.remove();
});

describe.each([
  ['Firefox', startFirefox],
  ['WebKit', startWebKit],
])('in %s', (engine, start) => {
  let player: Player;

  beforeAll(async () => {
    player = new Player(await start(), engine.toLowerCase(), watched.address);
    await player.driver.resize(DESKTOP.viewport.width, DESKTOP.viewport.height);
  });
  afterEach(() => expect(errors.splice(0)).toEqual([]));
  afterAll(() => player?.driver.close());

  /** Seats the player as White, against someone who has no browser. */
  async function sitAt(terms: Omit<NewTable, 'opponent'>) {
    const rival = await Client.guest(server.address);
    const { id } = await rival.call<Created>('/tables', { ...terms, opponent: { kind: 'friend' }, side: 'black' });
    await player.goto(`/t/${id}`);
    await player.click('main button', 'Play as');
    await player.sees('.board');
    const route = `/tables/${id}`;
    return { rival, route, state: () => player.call<Required<TableState>>(route) };
  }

  test('the first page opens, and an uncaught error there would be noticed', async () => {
    await player.goto('/');
    await player.sees('main article');
    await player.inspect('home');
    expect(errors).toEqual([]);
    await player.run(() => void setTimeout(() => JSON.parse('{') as unknown));
    await player.run(() => void Promise.reject(new Error('Unhandled')));
    await expect.poll(() => errors.length).toBe(2);
    errors.length = 0;
  });

  test('a game is played with a drag, a premove and a promotion', async () => {
    const { rival, route, state } = await sitAt({ game: 'chess', clock: '15+10' });
    const played = async () => (await state()).table.moves.map((move) => move.san).join(' ');
    async function reply(to: string, uci: string) {
      await expect.poll(played).toBe(to);
      const { table } = await state();
      await rival.call(route, { t: 'move', uci, after: table.step });
    }
    const caughtUp = async () => player.seesPosition((await state()).position.fen);

    await player.click('main button', 'Got it');
    await player.drag('e2', 'e4');
    await reply('e4', 'd7d5');
    await caughtUp();
    await player.clickSquares('e4', 'd5');
    await expect.poll(played).toBe('e4 d5 exd5');
    await caughtUp();
    await player.drag('d5', 'c6');
    await player.seesOn('c6', 'premove');
    await player.inspect('premove');
    await reply('e4 d5 exd5', 'c7c6');
    await reply('e4 d5 exd5 c6 dxc6', 'g8f6');
    await caughtUp();
    await player.drag('c6', 'b7');
    await reply('e4 d5 exd5 c6 dxc6 Nf6 cxb7', 'e7e6');
    await caughtUp();
    await player.drag('b7', 'a8');
    await player.sees('.board [role=dialog]');
    await player.inspect('promotion');
    await player.click('.board [role=dialog] button', 'Knight');
    await expect.poll(played).toMatch(/ bxa8=N$/);
    await player.seesOn('a8', 'White Knight');
    await rival.call(route, { t: 'resign' });
    await player.sees('[aria-label=Result]', 'You won');
    await player.inspect('result');
  });

  test('an army is drafted by click and drag, and takes the field', async () => {
    const { rival, route, state } = await sitAt({ game: 'horde-riot' });
    const army = async () => (await state()).table.draft?.armies[0]?.army ?? {};
    const before = await army();
    await player.clickSquares('a2');
    await expect.poll(async () => (await army()).a2).not.toBe(before.a2);
    const pick = (await army()).a2;
    await player.drag('a2', 'b1');
    await expect.poll(army).toEqual({ ...before, a2: before.b1, b1: pick });
    await player.seesOn('b1', 'your pick');
    await player.inspect('draft');

    await player.click('main button', 'Ready');
    await rival.call(route, { t: 'draft', do: 'ready', stage: 'armies' });
    await expect.poll(async () => (await state()).table.draft?.stage).toBe('supers');
    await player.sees('main', 'Give out Supers');
    await player.inspect('supers');
    await player.click('main button', 'Ready');
    await rival.call(route, { t: 'draft', do: 'ready', stage: 'supers' });
    await expect.poll(async () => (await state()).table.draft).toBeUndefined();
    const { position } = await state();
    expect(position.pieces.find((piece) => piece.square === 'b1')?.letter).toBe(pick);
    await player.seesPosition(position.fen);
  });

  test('the analysis board keeps its variations and comments through Back and reload', async () => {
    const [AFTER_E4, AFTER_D4] = ['/4P3/8/PPPP1PPP/', '/3P4/8/PPP1PPPP/'];
    async function isWhole(comment: string) {
      await player.seesPosition(AFTER_D4);
      await player.sees('[aria-label=Comment]', comment);
      await player.sees('[aria-label=Moves]', 'e4');
    }
    await player.goto('/analysis?game=chess');
    await player.drag('e2', 'e4');
    await player.seesPosition(AFTER_E4);
    await player.click('main button', 'Previous move');
    await player.seesPosition('/8/PPPPPPPP/');
    await player.clickSquares('d2', 'd4');
    await player.seesPosition(AFTER_D4);

    await player.click('[aria-label=Comment]');
    await player.driver.type('solid');
    await player.click('nav a', 'Leaderboard');
    await player.sees('main h1', 'Leaderboard');
    await player.driver.back();
    await isWhole('solid');

    await player.click('[aria-label=Comment]');
    await player.driver.type(' and sound');
    await player.driver.reload();
    await isWhole('solid and sound');
    await player.inspect('analysis');
    await player.click('[aria-label=Moves] button', 'e4');
    await player.seesPosition(AFTER_E4);
  });

  test('a variant file is opened, tried and saved', async () => {
    const text = 'title = "Petit échec"\nextends = "chess"\nstart = "rnbqk/ppppp/5/PPPPP/RNBQK w - - 0 1"\n';
    const folder = mkdtempSync(join(tmpdir(), 'khagan-engines-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'petit.toml'), text);
    const game = '[aria-label="The game"]';

    await player.goto('/workshop');
    await player.sees(`${game} .board`);
    await player.driver.chooseFile(join(folder, 'petit.toml'));
    await player.sees(game, 'Petit échec');
    for (const square of ['a2', 'a3']) await player.click(`${game} [data-square=${square}]`);
    await expect.poll(() => player.read(`${game} .board`, 'data-fen')).toContain('rnbqk/ppppp/P4/1PPPP/RNBQK b');
    await player.click('main button', 'Save');
    await expect.poll(async () => (await player.call<Design[]>('/designs')).map((one) => one.text)).toEqual([text]);
    await player.inspect('workshop');
  });

  test('the other views open, in the dark theme and a narrow window', async () => {
    const paths = [
      'learn/orda-mirror',
      'rules/t3rminator-horde',
      'lobby',
      'arena',
      'armoury/horde-riot/black',
      'editor',
    ];
    await player.run(() => localStorage.setItem('khagan.theme', '"dark"'));
    await player.driver.resize(NARROW, DESKTOP.viewport.height);
    for (const path of paths) {
      await player.goto(`/${path}`);
      await expect.poll(() => player.read('main .loading')).toBeNull();
      await player.inspect(path.replace(/\/.*/, ''));
    }
  });
});
