import { Microscope, Play } from 'lucide';
import { useEffect, useState } from 'preact/hooks';
import { Board } from '../board/Board';
import { describePiece, isHand, pieceAt } from '../board/model';
import { NoteLine } from '../board/NoteLine';
import { Stage } from '../board/Stage';
import { plainNote } from '../board/useExplanation';
import type { GameInfo, PositionQuery, PositionView, Side } from '../generated/protocol';
import { NewGameDialog } from '../home/NewGameDialog';
import { GameField, OptionFields } from '../home/settingFields';
import { messageOf, post } from '../lib/api';
import { useAction, useLoad } from '../lib/hooks';
import { announce, useTitle } from '../lib/notices';
import { navigate, rewriteAddress, type PageProps } from '../lib/router';
import { opposite } from '../lib/sides';
import { Failure, TextField } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { Loaded } from '../ui/Loaded';
import { isSamePiece, Palette, PieceState, Rights, type Brush } from './EditorTools';
import { linkTo, readLink } from './links';
import { fenOf, hasHands, placed, setupOf, type Setup } from './setup';
import { loadRules, usualGame } from './shelf';
import './analysis.css';

const CHECK_AFTER_MS = 300;

const viewOf = (position: PositionQuery) => post<PositionView>('/position', position);

export default function EditorPage({ query }: PageProps) {
  useTitle('Position editor');
  const opened = useLoad(async () => {
    const link = readLink(query);
    const start = { ...link, game: link.game ?? usualGame(), moves: [] };
    const [{ game }, view] = await Promise.all([loadRules(start), viewOf(start)]);
    return { start, game, view };
  }, [query]);
  return <Loaded from={opened}>{(first) => <Editor key={first} {...first} />}</Loaded>;
}

/** The server's word on a position. One that it accepts goes into the address. */
function useCheck(position: PositionQuery) {
  const link = linkTo('/editor', position);
  const [checked, setChecked] = useState<{ link: string; view?: PositionView; error?: string }>();
  useEffect(() => {
    let wanted = true;
    const accept = (view: PositionView) => {
      if (!wanted || location.pathname !== '/editor') return;
      setChecked({ link, view });
      rewriteAddress(link);
    };
    const refuse = (cause: unknown) => wanted && setChecked({ link, error: messageOf(cause) });
    const timer = setTimeout(() => void viewOf(position).then(accept, refuse), CHECK_AFTER_MS);
    return () => (clearTimeout(timer), void (wanted = false));
  }, [link]);
  const error = checked?.error?.replace(/^bad FEN, in its .+? field:/, 'This can’t be played yet:');
  return { view: checked?.link === link ? checked.view : undefined, error };
}

function Editor({ start, game, view }: { start: PositionQuery; game: GameInfo; view: PositionView }) {
  const [setup, setSetup] = useState(setupOf(view));
  const [options, setOptions] = useState(start.options ?? {});
  const [brush, setBrush] = useState<Brush>('move');
  const [selected, setSelected] = useState<string>();
  const [orientation, setOrientation] = useState<Side>('white');
  const [playing, setPlaying] = useState(false);
  const reading = useAction();

  const position = { ...start, options, fen: fenOf(game, setup) };
  const check = useCheck(position);
  const chosen = pieceAt(setup, selected);
  const change = (changes: Partial<Setup>) => setSetup({ ...setup, ...changes, fen: undefined });
  const read = (fen?: string) => reading.run(async () => setSetup(setupOf(await viewOf({ ...position, fen }))));

  function move(from: string, to: string | undefined) {
    if (to && game.walls.includes(to)) return;
    const rest = placed(setup.pieces, from);
    change({ pieces: to ? placed(rest, to, pieceAt(setup, from)) : rest });
    setSelected(undefined);
  }

  function onTap(square: string) {
    const there = pieceAt(setup, square);
    if (isHand(square) || game.walls.includes(square)) return;
    if (brush === 'move')
      return chosen && !there ? move(chosen.square, square) : setSelected(chosen === there ? undefined : square);
    const piece = brush === 'erase' || isSamePiece(brush, there) ? undefined : { ...brush, square };
    change({ pieces: placed(setup.pieces, square, piece) });
    setSelected(piece?.square);
    announce(`${square}: ${piece ? describePiece(game, piece) : 'empty'}`);
  }

  function addToHand() {
    if (typeof brush !== 'object') return;
    const [white, black] = setup.hands;
    change({ hands: brush.side === 'white' ? [[...white, brush.letter], black] : [white, [...black, brush.letter]] });
  }

  const over = !!check.view?.outcome;
  const problem = check.error ?? (over ? 'The game is already over in this position.' : undefined);
  const { pieces, hands, turn } = setup;
  return (
    <div class="analysis">
      <h1 class="unseen">Position editor: {game.title}</h1>
      <Stage
        game={game}
        board={
          <Board
            {...{ game, orientation }}
            position={{ pieces, hands, turn, fen: position.fen }}
            editor={{ selected: chosen?.square, onTap, onDrag: move }}
          />
        }
        line={
          <NoteLine
            {...{ game, orientation }}
            notes={problem ? [plainNote(problem)] : []}
            refused={!!problem}
            idle="Choose a piece, then its squares. Drag one off the board to remove it."
          />
        }
        panel={
          <>
            <section class="card stack" aria-label="Pieces">
              <Palette game={game} brush={brush} onChange={(next) => (setBrush(next), setSelected(undefined))} />
              {hasHands(game) && (
                <div class="tools">
                  <button class="button" disabled={typeof brush !== 'object'} onClick={addToHand}>
                    Add to hand
                  </button>
                  <button class="button" onClick={() => change({ hands: [[], []] })}>
                    Empty the hands
                  </button>
                </div>
              )}
            </section>
            {chosen && (
              <PieceState
                game={game}
                piece={chosen}
                onChange={(piece) => change({ pieces: placed(pieces, piece.square, piece) })}
              />
            )}
            <section class="card stack" aria-label="Rights">
              <Rights {...{ game, setup }} onChange={change} />
              <div class="tools">
                <button
                  class="button primary"
                  disabled={!check.view}
                  onClick={() => navigate(linkTo('/analysis', position))}
                >
                  <Icon of={Microscope} /> Analyse
                </button>
                <button class="button" disabled={!check.view || over} onClick={() => setPlaying(true)}>
                  <Icon of={Play} /> Play from here
                </button>
              </div>
            </section>
          </>
        }
        aside={
          <section class="card stack" aria-label="Game">
            <GameField game={game} onChange={({ id }) => navigate(linkTo('/editor', { game: id }))} />
            {!start.table && <OptionFields {...{ game, options }} onChange={setOptions} />}
            <div class="row">
              <button class="button" onClick={() => read(game.startFen)}>
                Start position
              </button>
              <button class="button" onClick={() => change({ pieces: [], hands: [[], []], castling: '' })}>
                Clear
              </button>
              <button class="button" onClick={() => setOrientation(opposite(orientation))}>
                Flip
              </button>
            </div>
            <TextField
              key={position.fen}
              label="FEN"
              hint="Paste one and press Enter."
              defaultValue={position.fen}
              spellcheck={false}
              onChange={(event) => read(event.currentTarget.value)}
            />
            <Failure error={reading.error} />
          </section>
        }
      />
      {playing && <NewGameDialog {...{ game, options }} fen={position.fen} onClose={() => setPlaying(false)} />}
    </div>
  );
}
