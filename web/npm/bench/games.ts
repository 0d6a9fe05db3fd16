// Random games in Node.js, against ffish.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type * as Khagan from '../src/index.js';
import { heading, HOUSE_GAMES, median, ROUNDS, row } from './table';

const SHARED_GAMES = ['chess', 'crazyhouse', 'horde', 'shogi', 'xiangqi'];
const ROUND_MS = 400;

interface Ffish {
  onRuntimeInitialized: () => void;
  Board: new (variant: string) => {
    isGameOver(claimDraws: boolean): boolean;
    legalMoves(): string;
    variant(): string;
    push(move: string): boolean;
    delete(): void;
  };
}

const any = (moves: string[]) => moves[Math.floor(Math.random() * moves.length)] ?? '';

/** Plies a second, over whole games. `play` plays one and gives its plies. */
function rate(play: () => number): number {
  const start = performance.now();
  let plies = 0;
  while (performance.now() - start < ROUND_MS) plies += play();
  return (plies * 1000) / (performance.now() - start);
}

async function loadFfish(require: NodeJS.Require): Promise<Ffish> {
  // It would fetch its WebAssembly by a file's path, which Node.js refuses.
  const { fetch } = globalThis;
  const file = readFileSync(require.resolve('ffish/ffish.wasm'));
  globalThis.fetch = () => Promise.resolve(new Response(file, { headers: { 'content-type': 'application/wasm' } }));
  const ffish = require('ffish') as Ffish;
  await new Promise<void>((resolve) => (ffish.onRuntimeInitialized = resolve));
  globalThis.fetch = fetch;
  return ffish;
}

export async function measureGames(project: string): Promise<void> {
  const require = createRequire(join(project, 'package.json'));
  const [{ Game }, ffish] = [require('khagan') as typeof Khagan, await loadFfish(require)];

  function withKhagan(id: string): number {
    const game = new Game(id);
    while (!game.result) game.play(any(game.legalMoves()));
    return game.ply;
  }

  function withFfish(id: string): number {
    const board = new ffish.Board(id);
    if (board.variant() !== id) throw new Error(`ffish lacks ${id}`);
    let plies = 0;
    for (; !board.isGameOver(true); plies++) if (!board.push(any(board.legalMoves().split(' ')))) throw new Error(id);
    board.delete();
    return plies;
  }

  heading('Plies a second', 'khagan', 'ffish', 'Ratio');
  for (const id of [...SHARED_GAMES, ...HOUSE_GAMES]) {
    const rounds = Array.from({ length: ROUNDS }, () => ({
      own: rate(() => withKhagan(id)),
      peer: SHARED_GAMES.includes(id) ? rate(() => withFfish(id)) : 0,
    }));
    const [own, peer] = [median(rounds.map(({ own }) => own)), median(rounds.map(({ peer }) => peer))];
    row(id, own, ...(peer ? [peer, `${(own / peer).toFixed(1)}×`] : ['', '']));
  }
}
