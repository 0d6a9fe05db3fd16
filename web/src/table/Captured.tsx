import { tally } from '../board/Hand';
import { pieceName } from '../board/model';
import { Piece } from '../board/Piece';
import type { GameInfo, PositionView, Side } from '../generated/protocol';
import { ofSide, SIDES, sideTitle } from '../lib/sides';

/** Whether a seat shows what its player has taken. Other games have a box for that, or a hand. */
export const seatShowsCaptures = (game: GameInfo) => !game.capturedBox && (!game.drops || game.gating);

/** The pieces that `side` has lost. */
export function Captured({ game, position, side }: { game: GameInfo; position: PositionView; side: Side }) {
  const lost = tally(ofSide(position.lost, side));
  if (lost.length === 0) return null;
  const words = lost.map(([letter, count]) => `${count} ${pieceName(game, letter)}`).join(', ');
  return (
    <span class="captured" role="img" aria-label={`${sideTitle(game, side)} has lost ${words}`} title={words}>
      {lost.map(([letter, count]) => (
        <span key={letter}>
          <Piece game={game} piece={{ side, letter }} />
          {count > 1 && count}
        </span>
      ))}
    </span>
  );
}

export function CapturedBox({ game, position }: { game: GameInfo; position: PositionView }) {
  return (
    <section class="card captured-box" aria-label="Captured pieces">
      <h2 class="label">Captured pieces</h2>
      {position.lost.flat().length === 0 && <p class="muted small">The box is empty.</p>}
      {SIDES.map((side) => (
        <Captured key={side} game={game} position={position} side={side} />
      ))}
    </section>
  );
}
