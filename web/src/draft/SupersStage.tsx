import { Dices, RotateCcw, Star } from 'lucide';
import { useState } from 'preact/hooks';
import { Board } from '../board/Board';
import { pieceAt, pieceName, type Mark } from '../board/model';
import { PieceGuide } from '../board/PieceCard';
import { Stage } from '../board/Stage';
import type { Mix, PieceView, SupersView } from '../generated/protocol';
import { announce } from '../lib/notices';
import { sideTitle } from '../lib/sides';
import { About } from '../table/About';
import { Actions } from '../table/Actions';
import { Icon } from '../ui/Icon';
import { superName, wordsOf } from './army';
import { DraftHeader } from './DraftHeader';
import { DraftLine, TypedChoice } from './parts';
import { newSeed, type DraftChoice, type LiveDraft } from './useDraft';
import { useEdits } from './useEdits';

/** Both armies are on the board, and a tap gives one of one's own pieces its Super. */
export function SupersStage({ at, view }: { at: LiveDraft; view: SupersView }) {
  const { live, choose } = at;
  const { game, position, table } = live;
  const { side, holders, open } = view;
  const edits = useEdits(view.given);
  const [studied, setStudied] = useState<PieceView>();

  async function givenAfter(choice: DraftChoice) {
    const given = (await choose(choice))?.supers.find((own) => own.side === side)?.given ?? [];
    const words = (square: string) => `${pieceName(game, pieceAt(position, square)?.letter ?? '')} on ${square}`;
    announce(given.length > 0 ? `Supers: ${given.map(words).join(', ')}.` : 'No Supers.');
    return given;
  }
  const give = (squares: string[]) => givenAfter({ do: 'supers', squares });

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
      top={
        <DraftHeader
          at={at}
          title={table.you.length > 1 ? `${sideTitle(game, side)}’s Supers` : 'Give out Supers'}
          afterPicks={(action) => edits.run((given) => action().then(() => given))}
        />
      }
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
            <button
              class="button small"
              onClick={() => edits.run(() => givenAfter({ do: 'suggest', stage: 'supers', seed: newSeed() }))}
            >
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
          <Actions live={live} />
        </>
      }
      aside={
        <>
          <PieceGuide {...{ game, pieces, chosen }} orientation={side} />
          <About live={live} />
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
