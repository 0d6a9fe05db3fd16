import { execFileSync } from 'node:child_process';
import { inspect as logged } from 'node:util';
import { expect, test } from 'vitest';
import { BINARY } from '../../tests/harness/server';
import type { Game as GameType, Options, PgnRecord } from '../src/index.js';
import { fromCheckout, khagan } from './harness/package';

const { Draft, Game, KhaganError, readPgn, Variant, variants } = khagan;

interface Query {
  variant: string;
  options?: Options;
  fen?: string;
  moves?: string[];
}

const jsonLines = <T>(text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as T);
const vectors = <T>(name: string) => jsonLines<T>(fromCheckout(`crates/rules/tests/vectors/${name}.jsonl`).toString());

function replay({ variant, options, fen, moves = [] }: Query): GameType {
  const game = new Game(variant, { options, fen });
  for (const move of moves) game.play(move);
  return game;
}

function inspect<T>(queries: Query[]): T[] {
  const input = queries.map((query) => JSON.stringify(query)).join('\n');
  return jsonLines(execFileSync(BINARY, ['inspect'], { input, encoding: 'utf8' }));
}

async function records(...given: Parameters<typeof readPgn>): Promise<PgnRecord[]> {
  const all = [];
  for await (const record of readPgn(...given)) all.push(record);
  return all;
}

test.each([
  ['cases', 43],
  ['games', 400],
])('it gives the independent referee’s answers in %s', (name, count) => {
  const lines = vectors<{ query: Query; answer: object }>(name);
  expect(lines).toHaveLength(count);
  for (const { query, answer } of lines) {
    const game = replay(query);
    expect({ fen: game.fen, legal: game.legalMoves().sort(), result: game.result }).toEqual(answer);
  }
});

test('it gives the independent referee’s perft counts', () => {
  const lines = vectors<Query & { counts: number[] }>('perft');
  expect(lines).toHaveLength(9);
  for (const line of lines) expect(line.counts.map((_, index) => replay(line).perft(index + 1))).toEqual(line.counts);
});

test('every built-in game goes as it does in the binary', () => {
  const games = variants().map((id) => {
    const game = new Game(id);
    while (!game.result && game.ply < 60) {
      const legal = game.legalMoves();
      game.play(legal[(game.ply * 7919 + 13) % legal.length] ?? '');
    }
    return game;
  });
  expect(games.length).toBeGreaterThan(50);
  const ours = games.map((game) => ({ fen: game.fen, legal: game.legalMoves().sort(), ending: game.ending }));
  expect(inspect(games.map(({ variant, moves }) => ({ variant: variant.id, moves })))).toMatchObject(ours);
});

test.each<[string, Query]>([
  ['variant', { variant: 'chees' }],
  ['option', { variant: 'chess', options: { chess960: 'maybe' } }],
  ['fen', { variant: 'chess', fen: '8/8 w' }],
  ['move', { variant: 'chess', moves: ['a1a3'] }],
])('a bad %s is refused with the binary’s sentence', (code, query) => {
  const message = inspect<{ error: string }>([query])[0]?.error.replace('moves[0]: ', '');
  expect(() => replay(query)).toThrow(KhaganError);
  expect(() => replay(query)).toThrow(expect.objectContaining({ code, message }));
});

test('a wrong type or an unknown setting is named', () => {
  const game = new Game('chess');
  const mistakes: [() => unknown, string][] = [
    [() => new Game(7 as never), 'variant is 7'],
    [() => new Game('chess', 'a fen' as never), 'expected a plain object'],
    [() => new Game('chess', { FEN: '' } as never), 'unknown setting `FEN`'],
    [() => new Game('chess', { options: { chess960: true as never } }), 'options.chess960 is true'],
    [() => game.play(undefined as never), 'move is undefined'],
    [() => Variant.parse('', 'extends = "chess"'), 'id is ""'],
    [() => game.at(1), 'ply is 1'],
    [() => game.perft(-1), 'depth is -1'],
    [() => game.view('red' as never), 'side is "red"'],
  ];
  for (const [mistake, words] of mistakes) expect(mistake).toThrow(words);
});

test('a game and a draft show themselves in the console', () => {
  const [game, draft] = [replay({ variant: 'chess', moves: ['f3', 'e5', 'g4', 'Qh4'] }), new Draft('horde-riot')];
  expect([logged(game), logged(draft)]).toEqual([
    `<Game chess, ply 4, 0-1: ${game.fen}>`,
    `<Draft horde-riot: ${draft.fen}>`,
  ]);
});

test('a game tells its past, its end and its reasons', () => {
  const game = replay({ variant: 'crazyhouse', moves: ['f3', 'e5', 'g4'] });
  expect([game.whyNot('a8a6'), game.isLegal('Qh4')]).toEqual(["The Pawn on a7 is in the Rook's way.", true]);
  expect([game.uci('Qh4'), game.san('d8h4')]).toEqual(['d8h4', 'Qh4#']);
  game.play('Qh4');
  expect(game).toMatchObject({ result: '0-1', winner: 'black', ending: 'checkmate', inCheck: true, turn: 'white' });
  expect(game.sans).toEqual(['f3', 'e5', 'g4', 'Qh4#']);
  expect([game.at(-1).fen, game.at(0).fen]).toEqual([game.fens[3], game.startFen]);
  expect(() => game.play('a3')).toThrow('the game is over');
  expect([game.undo(), game.result]).toEqual(['d8h4', null]);
  expect(() => game.at(0).undo()).toThrow('there is no move to take back');
  expect(replay({ variant: 'crazyhouse', moves: ['e4', 'd5', 'exd5'] }).hands).toEqual({ white: ['P'], black: [] });
  expect(replay({ variant: 't3rminator-horde', moves: ['a5', 'Nf6'] }).news.join()).toMatch(/T3rminator.*Knight/);
  expect(new Game('fogofwar').view('white').hidden).toHaveLength(32);
});

test('a game is whole after thousands of newer ones have taken its memory', () => {
  const dance = ['Nf3', 'Nf6', 'Ng1', 'Ng8'];
  const game = replay({ variant: 'chess', moves: [...dance, ...dance] });
  expect([game.ending, game.key]).toEqual(['repetition', game.at(0).key]);
  game.playOn();
  const [fen, legal] = [game.fen, game.legalMoves()];
  for (let count = 0; count < 3000; count++) new Game('horde');
  expect([game.fen, game.result, game.copy().legalMoves()]).toEqual([fen, null, legal]);
  game.play('e2e4');
  expect(game.sans.at(-1)).toBe('e4');
});

test('a variant file is read as it was saved, and a fault has its line', async () => {
  const toml = 'extends = "chess"\r\ntitle = "Hélène"\r\n';
  const files = [Buffer.from(`\uFEFF${toml}`), Buffer.from(`\uFEFF${toml}`, 'utf16le'), Buffer.from(toml, 'latin1')];
  for (const file of files) expect((await Variant.read('mine', file)).title).toBe('Hélène');
  const mine = Variant.parse('mine', `\uFEFF${toml}`);
  expect(new Game(Variant.parse('next', 'extends = "mine"', [mine])).variant.id).toBe('next');
  const faulty = () => Variant.parse('bad', 'extends = "chess"\npieces.Q.moves = "?"');
  expect(faulty).toThrow(expect.objectContaining({ code: 'file', line: 2 }));
  expect([mine.drawStart(), new Variant('chess960').drawStart({ seed: 1 })?.slice(8, 18)]).toEqual([
    null,
    '/pppppppp/',
  ]);
});

test('PGN is read with its notes, past a faulty game', async () => {
  const pgn =
    '[White "Müller"]\r\n\r\n1. e4! {Best} (1. d4) e5 1-0\r\n\r\n1. e5 *\r\n\r\n[Variant "Horde"]\r\n\r\n1. a5 *';
  const lines: (number | null)[] = [];
  const [first, last] = await records(Buffer.from(pgn, 'latin1'), { onError: ({ line }) => lines.push(line) });
  expect(first).toMatchObject({ tags: { White: 'Müller' }, result: '1-0', game: { sans: ['e4', 'e5'] } });
  const variations = [{ steps: [{ move: 'd2d4' }] }];
  expect(first?.steps[0]).toMatchObject({ move: 'e2e4', nags: [1], comment: 'Best', variations });
  expect([lines, last?.game.variant.id]).toEqual([[5], 'horde']);
  await expect(records(pgn)).rejects.toMatchObject({ code: 'pgn', line: 5 });
  await expect(records('1. e4 *', { onError: 'skip' as never })).rejects.toThrow('onError is "skip"');
});

test('a draft refuses what the rules forbid, and its game survives PGN', async () => {
  const draft = new Draft('horde-riot', { limit: 40 });
  expect([draft.order, draft.limit]).toEqual([['black', 'white'], 40]);
  expect(draft.choices('black').a7).toContain('W');
  const before = draft.fen;
  expect(() => draft.setArmy('black', { a1: 'Q' })).toThrow('The square a1 is not yours to draft.');
  expect(draft.fen).toBe(before);
  draft.setSupers('black', ['a7']);
  const game = draft.start();
  game.play(game.legalMoves()[0] ?? '');
  expect((await records(game.pgn()))[0]?.game.fen).toBe(game.fen);
  expect(game.fen).toMatch(/supers=a7$/);
});
