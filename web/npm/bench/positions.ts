import type * as Khagan from '../src/index.js';

/** The positions that `khagan bench` searches. */
export async function benchPositions({ Game, Zen }: typeof Khagan, id: string): Promise<Khagan.Game[]> {
  const [game, zen, positions] = [new Game(id), new Zen('master', { hashMb: 1, net: false }), [] as Khagan.Game[]];
  while (!game.result && game.ply <= 60) {
    if (game.ply % 20 === 0) positions.push(game.copy());
    game.play((await zen.analyse(game, { depth: 4 })).bestMove);
  }
  zen.close();
  return positions;
}
