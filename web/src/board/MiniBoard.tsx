import type { PieceView, Side } from '../generated/protocol';
import { coloursOf } from './colours';
import { placeStyle, type BoardGame } from './model';
import { Piece } from './Piece';
import './mini-board.css';

interface Props {
  game: BoardGame;
  pieces: PieceView[];
  orientation?: Side;
  /** Without one, it is decoration. */
  label?: string;
}

/** A still picture of a position, as wide as its parent. */
export function MiniBoard({ game, pieces, orientation = 'white', label }: Props) {
  const view = { files: game.files, ranks: game.ranks, orientation };
  return (
    <span
      class={`mini-board from-${orientation}`}
      style={{ '--files': game.files, '--ranks': game.ranks }}
      data-board={coloursOf(game)}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {game.walls?.map((square) => (
        <span key={square} class="placed wall" style={placeStyle(view, square)} />
      ))}
      {pieces.map((piece) => (
        <span key={piece.square} class="placed" style={placeStyle(view, piece.square)}>
          <Piece game={game} piece={piece} />
        </span>
      ))}
    </span>
  );
}
