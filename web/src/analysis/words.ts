// Evaluations and annotations as they are written and said.
import type { Evaluation, Fault, GameInfo, Side } from '../generated/protocol';
import { sideTitle } from '../lib/sides';

/** PGN's numbered glyphs. The first six judge a move, and a move has one of those at most. */
export const GLYPHS: Record<number, [sign: string, meaning: string] | undefined> = {
  1: ['!', 'Good move'],
  2: ['?', 'Mistake'],
  3: ['!!', 'Brilliant move'],
  4: ['??', 'Blunder'],
  5: ['!?', 'Interesting move'],
  6: ['?!', 'Inaccuracy'],
  7: ['□', 'Only move'],
  10: ['=', 'Equal'],
  13: ['∞', 'Unclear'],
  14: ['+=', 'The first player is slightly better'],
  15: ['=+', 'The second player is slightly better'],
  16: ['±', 'The first player is better'],
  17: ['∓', 'The second player is better'],
  18: ['+−', 'The first player is winning'],
  19: ['−+', 'The second player is winning'],
  146: ['N', 'Novelty'],
};

export const judgesMove = (nag: number) => nag >= 1 && nag <= 6;

export const FAULTS: Record<Fault, { nag: number; name: string; many: string }> = {
  inaccuracy: { nag: 6, name: 'Inaccuracy', many: 'Inaccuracies' },
  mistake: { nag: 2, name: 'Mistake', many: 'Mistakes' },
  blunder: { nag: 4, name: 'Blunder', many: 'Blunders' },
};

export const expectsOf = (side: Side, { expects }: Evaluation) => (side === 'white' ? expects : 1 - expects);

export const finalEvaluation = (winner: Side | null): Evaluation => ({
  expects: winner ? Number(winner === 'white') : 0.5,
  centipawns: null,
  mate: null,
});

/** `+0.4`, `#−3`, or the result. */
export function scoreText({ expects, centipawns, mate }: Evaluation): string {
  if (mate !== null) return `#${mate < 0 ? '−' : ''}${Math.abs(mate)}`;
  if (centipawns === null) return expects === 0.5 ? '½–½' : expects > 0.5 ? '1–0' : '0–1';
  const pawns = (Math.abs(centipawns) / 100).toFixed(1);
  return pawns === '0.0' ? pawns : `${centipawns < 0 ? '−' : '+'}${pawns}`;
}

export function verdictWords(game: GameInfo, { expects, centipawns, mate }: Evaluation): string {
  const leader = sideTitle(game, expects > 0.5 ? 'white' : 'black');
  const lead = Math.abs(expects - 0.5);
  if (mate !== null) return `${leader} wins in ${Math.abs(mate)}`;
  if (centipawns === null) return lead === 0 ? 'Drawn' : `${leader} has won`;
  if (lead < 0.05) return 'Even';
  return `${leader} is ${lead < 0.15 ? 'slightly better' : lead < 0.3 ? 'better' : 'winning'}`;
}
