import type { GameInfo, PieceView } from '../generated/protocol';
import { games } from '../lib/catalogue';
import { coloursOf } from './colours';
import { kindOf } from './model';
import { Piece } from './Piece';

/** The piece that best tells a game from the others: one that few games have, and that stands alone in this one. */
function signature(game: GameInfo): PieceView | undefined {
  const commonness = ({ letter }: PieceView) => {
    const kind = kindOf(game, letter);
    const inGames = games.value.filter(({ pieces }) => pieces.some(({ icon }) => icon === kind?.icon)).length;
    return 100 * inGames + game.start.filter((piece) => piece.letter === letter).length + (kind?.royal ? 0.5 : 0);
  };
  const kinds = game.pieces.flatMap(({ letter }) => game.start.find((piece) => piece.letter === letter) ?? []);
  return kinds.sort((a, b) => commonness(a) - commonness(b))[0];
}

/** A tile that stands for a game in a list. */
export function GameEmblem({ game }: { game: GameInfo | undefined }) {
  const piece = game && signature(game);
  const side = game?.sides[0].shade === 'light' ? 'white' : 'black';
  return (
    <span class="game-emblem" data-board={game && coloursOf(game)}>
      {piece && <Piece game={game} piece={{ side, letter: piece.letter }} />}
    </span>
  );
}
