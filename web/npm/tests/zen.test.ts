import { execFileSync } from 'node:child_process';
import { afterAll, expect, test } from 'vitest';
import { BINARY } from '../../tests/harness/server';
import { benchPositions } from '../bench/positions';
import { HOUSE_GAMES } from '../bench/table';
import { fromCheckout, khagan } from './harness/package';

const { Draft, Game, LEVELS, Variant, variants, Zen } = khagan;
const zen = new Zen('master', { hashMb: 1 });
afterAll(() => zen.close());

test.each([...HOUSE_GAMES, 'xiangqi'])(
  'with the net of %s, it searches the very nodes that the binary does',
  async (id) => {
    const own = new Zen();
    let nodes = 0;
    for (const game of await benchPositions(khagan, id)) {
      own.forget();
      nodes += (await own.analyse(game, { depth: 5 })).nodes;
    }
    own.close();
    expect(execFileSync(BINARY, ['bench', id, '--depth', '5']).toString()).toContain(`\n${nodes} nodes`);
  },
);

test('it moves in every built-in game, at every level, and under every option of the house games', async () => {
  const games = variants().map((id) => new Game(id));
  for (const id of HOUSE_GAMES)
    for (const { key, choices } of new Variant(id).info().options)
      games.push(...choices.map((value) => new Game(id, { options: { [key]: value } })));
  for (const [index, game] of games.entries())
    expect(game.legalMoves()).toContain(await zen.choose(game, { level: LEVELS[index % 8], nodes: 200 }));
  expect(LEVELS.map((_, index) => new Zen((index + 1) as 1).level)).toEqual(LEVELS);
});

test('it drafts an army and Supers, and plays that game to its end', async () => {
  const [calm, draft] = [new Zen('calm', { seed: 1 }), new Draft('horde-riot')];
  for (const side of draft.order) draft.setArmy(side, await calm.chooseArmy(draft, side));
  for (const side of draft.order) draft.setSupers(side, await calm.chooseSupers(draft, side));
  const game = draft.start();
  expect(game.fen).toContain('supers=');
  while (!game.result) game.play(await calm.choose(game, { depth: 1 }));
  await expect(calm.choose(game)).rejects.toThrow(`the game is over. ${game.verdict}`);
  calm.close();
});

test('a search without end leaves the program free, and can be stopped or given up', async () => {
  const game = new Game('chess');
  const stopped = await zen.analyse(game, { ms: Infinity, progress: ({ depth }) => depth === 3 && zen.stop() });
  expect(stopped.depth).toBe(3);
  const giveUp = new AbortController();
  const endless = zen.analyse(game, { ms: Infinity, signal: giveUp.signal, progress: () => giveUp.abort() });
  const next = zen.choose(game, { depth: 1 });
  await expect(endless).rejects.toMatchObject({ name: 'AbortError' });
  expect(game.legalMoves()).toContain(await next);
  expect(game.legalMoves()).toContain(await zen.choose(game, { ms: 20 }));
});

test('it forgets even if the next request is given up', async () => {
  const nodes = async (signal?: AbortSignal) => (await zen.analyse(new Game('chess'), { depth: 5, signal })).nodes;
  zen.forget();
  const afresh = await nodes();
  zen.forget();
  const giveUp = new AbortController();
  const givenUp = nodes(giveUp.signal);
  giveUp.abort();
  await expect(givenUp).rejects.toMatchObject({ name: 'AbortError' });
  expect(await nodes()).toBe(afresh);
  expect(await nodes()).not.toBe(afresh);
});

test('it says what is wrong with a request', async () => {
  const chess = new Game('chess');
  expect(() => new Zen('clam' as never)).toThrow(expect.objectContaining({ code: 'level' }));
  await expect(zen.choose(chess, { time: 1 } as never)).rejects.toThrow('unknown setting `time`');
  await expect(zen.choose(chess, { ms: NaN })).rejects.toThrow('ms is NaN');
  await expect(zen.analyse(new Game('fogofwar'))).rejects.toThrow('would see the hidden squares');
  await expect(zen.analyse(new Game('fogofwar'), { seeAll: 'no' as never })).rejects.toThrow('seeAll is "no"');
  await expect(zen.analyse(chess, { progress: 5 as never })).rejects.toThrow('progress is 5');
  await expect(zen.choose(chess, { signal: new AbortController() as never })).rejects.toThrow('an AbortSignal');

  const net = fromCheckout('crates/zen/nets/chess.nnue');
  const [own, broken] = [new Zen(8, { net }), new Zen(8, { net: net.subarray(0, 999) })];
  expect(chess.legalMoves()).toContain(await own.choose(chess, { depth: 1 }));
  await expect(own.choose(new Game('shogi'))).rejects.toMatchObject({ code: 'net' });
  await expect(broken.choose(chess)).rejects.toMatchObject({ code: 'net' });
  for (const one of [own, broken]) one.close();
});
