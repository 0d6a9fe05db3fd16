import { RotateCcw, Undo2 } from 'lucide';
import { useState } from 'preact/hooks';
import { Board } from '../board/Board';
import type { Arrow } from '../board/model';
import { NoteLine } from '../board/NoteLine';
import type { Example, GameInfo, PositionView } from '../generated/protocol';
import { sideTitle } from '../lib/sides';
import { IconButton } from '../ui/Icon';
import type { Referee } from './referee';
import { useLiveBoard } from './useLiveBoard';

interface Props {
  game: GameInfo;
  example: Example;
  referee: Referee;
}

/** An example position on which both sides may be moved. */
export function LiveExample({ game, example, referee }: Props) {
  const { moves, position, explanation, goTo, reset, atStart } = useLiveBoard(example.staging, referee);
  const [touched, setTouched] = useState(false);
  // The refusal that the example is about is shown until the reader tries something.
  const refusal = atStart && !touched ? example.refusal : null;
  const drawn = refusal && {
    arrows: refusal.lines.map(([from, to]): Arrow => ({ from, to, tone: 'attack' })),
    marks: refusal.squares.map((square) => ({ square })),
  };
  return (
    <article class="card example" aria-label={example.title}>
      <div class="row spread">
        <h3>{example.title}</h3>
        <span class="row">
          <IconButton
            icon={Undo2}
            label="Take back a move"
            disabled={moves.length === 0}
            onClick={() => void goTo(moves.slice(0, -1))}
          />
          <IconButton
            icon={RotateCcw}
            label="Start again"
            disabled={atStart && !touched}
            onClick={() => (reset(), setTouched(false))}
          />
        </span>
      </div>
      <p>{example.text}</p>
      <Board
        {...{ game, position }}
        {...explanation.board}
        {...drawn}
        label={example.title}
        player="both"
        onSelect={(piece) => (piece && setTouched(true), explanation.board.onSelect(piece))}
        onMove={(move) => goTo([...moves, move.uci])}
      />
      <NoteLine
        {...(refusal ? { notes: [refusal], refused: true } : explanation.line)}
        idle={standing(game, position)}
      />
    </article>
  );
}

/** Whose move it is, or how the game ended. */
export function standing(game: GameInfo, { outcome, turn }: PositionView): string {
  if (!outcome) return `${sideTitle(game, turn)} to move.`;
  return outcome.winner ? `${sideTitle(game, outcome.winner)} wins.` : 'The game is drawn.';
}
