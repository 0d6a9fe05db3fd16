import { Dices, RotateCcw, Star } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Board } from '../board/Board';
import { pieceAt, pieceName, type BoardPosition, type Mark } from '../board/model';
import { PieceGuide } from '../board/PieceCard';
import { Stage } from '../board/Stage';
import type { GameInfo, Mix, PieceView, SupersView } from '../generated/protocol';
import { announce } from '../lib/notices';
import { Icon } from '../ui/Icon';
import { superName, wordsOf } from './army';
import { DraftLine, TypedChoice } from './parts';
import type { Edits } from './useEdits';

interface Props {
  game: GameInfo;
  /** Both armies. */
  position: BoardPosition;
  view: SupersView;
  edits: Edits<string[]>;
  /** Has the referee take these squares, or Zen choose some, and gives them back as they then stand. */
  submit: (squares: string[] | 'suggest') => Promise<string[]>;
  top: ComponentChildren;
  after?: ComponentChildren;
  aside?: ComponentChildren;
}

/** Both armies are on the board, and a tap gives one of one's own pieces its Super. */
export function SupersStage({ game, position, view, edits, submit, ...slots }: Props) {
  const { side, holders, open } = view;
  const [studied, setStudied] = useState<PieceView>();

  async function give(squares: string[] | 'suggest') {
    const given = await submit(squares);
    const words = (square: string) => `${pieceName(game, pieceAt(position, square)?.letter ?? '')} on ${square}`;
    announce(given.length > 0 ? `Supers: ${given.map(words).join(', ')}.` : 'No Supers.');
    return given;
  }

  function onTap(square: string) {
    const piece = pieceAt(position, square);
    if (piece) setStudied({ ...piece, hasSuper: holders.includes(square) });
    if (piece?.side !== side) return;
    const has = edits.shown.includes(square);
    const apply = (given: string[]) => [...given.filter((other) => other !== square), ...(has ? [] : [square])];
    edits.run((given) => give(apply(given)), has || open.includes(square) ? apply : undefined);
  }

  const pieces = position.pieces.map((piece) => ({ ...piece, hasSuper: edits.shown.includes(piece.square) }));
  const marks = [
    ...edits.shown.map((square): Mark => ({ square, tone: 'good' })),
    ...open
      .filter((square) => !edits.shown.includes(square))
      .map((square): Mark => ({ square, tone: 'faint', label: 'can take a Super' })),
  ];
  const chosen =
    studied ??
    pieces.filter((piece) => holders.includes(piece.square)).map((piece) => ({ ...piece, hasSuper: true }))[0];
  const armed = pieces.filter((piece) => piece.hasSuper);
  return (
    <Stage
      game={game}
      top={slots.top}
      board={<Board {...{ game, marks }} position={{ pieces }} orientation={side} editor={{ onTap }} />}
      line={
        <DraftLine refusal={edits.refusal}>
          {armed.length === 0
            ? 'Tap a piece to give it its Super: one extra move, once.'
            : armed.map((piece) => `${superName(game, piece.letter)} on ${piece.square}`).join(', ')}
        </DraftLine>
      }
      panel={
        <>
          <div class="army-picks">
            <button class="button small" onClick={() => edits.run(() => give('suggest'))}>
              <Icon of={Dices} /> Choose for me
            </button>
            <button class="button small" onClick={() => edits.run(() => give([]))}>
              <Icon of={RotateCcw} /> None
            </button>
          </div>
          <section class="card palettes" aria-labelledby="mixes">
            <h2 id="mixes">Up to one of these mixes</h2>
            <ul class="mixes">
              {view.mixes.map((mix, index) => (
                <MixTile key={index} mix={mix} />
              ))}
            </ul>
            <p class="muted small">{view.rule}</p>
          </section>
          <TypedChoice
            label="Type squares"
            example={holders.slice(-1).join(' ')}
            edits={edits}
            send={(text, given) => give([...given, ...wordsOf(text.toLowerCase())])}
          />
          {slots.after}
        </>
      }
      aside={
        <>
          <PieceGuide {...{ game, pieces, chosen }} orientation={side} />
          {slots.aside}
        </>
      }
    />
  );
}

function MixTile({ mix: { parts, fits } }: { mix: Mix }) {
  return (
    <li class={fits ? 'fits' : undefined}>
      {parts.map(([group, { used, most }]) => (
        <span key={group}>
          <span class="pips" role="img" aria-label={fits ? `${used} of ${most}` : `no longer ${most}`}>
            {Array.from({ length: most }, (_, index) => (
              <span key={index} class={fits && index < used ? 'used' : undefined}>
                <Icon of={Star} />
              </span>
            ))}
          </span>
          {group}
        </span>
      ))}
    </li>
  );
}
