import { ArrowUpDown, Lightbulb, RotateCcw, Undo2, Volume2, VolumeX } from 'lucide';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Board } from '../../../src/board/Board';
import { BoardKey } from '../../../src/board/BoardKey';
import { withHands, type Arrow } from '../../../src/board/model';
import { MoveList, Stepper } from '../../../src/board/MoveList';
import { describeLastMove, describeMove } from '../../../src/board/moves';
import { NoteLine } from '../../../src/board/NoteLine';
import { PictureSwitch } from '../../../src/board/PictureSwitch';
import { SideEmblem } from '../../../src/board/Piece';
import { PieceGuide } from '../../../src/board/PieceCard';
import { soundOf } from '../../../src/board/sounds';
import { Stage } from '../../../src/board/Stage';
import { earlierInTurn } from '../../../src/board/turns';
import { TypedMove } from '../../../src/board/TypedMove';
import { useExplanation } from '../../../src/board/useExplanation';
import type { MoveView, PlayedMove, PositionView, Side } from '../../../src/generated/protocol';
import { useAction, useShortcuts } from '../../../src/lib/hooks';
import { soundOn } from '../../../src/lib/preferences';
import { capitalised, opposite, sideTitle } from '../../../src/lib/sides';
import { playSound } from '../../../src/lib/sound';
import { Captured, CapturedBox, seatShowsCaptures } from '../../../src/table/Captured';
import { blanked, HandOver } from '../../../src/table/HandOver';
import { Failure } from '../../../src/ui/fields';
import { Icon, IconButton } from '../../../src/ui/Icon';
import type { Game } from '../game.js';
import { About, ZenProblem } from './parts';
import type { Table } from './table';

const HINT_MS = 700;

/** A game in progress or over. `phase` is a new object after each move. */
export function Playing({ table, phase }: { table: Table; phase: { game: Game } }) {
  const game = table.info;
  const { side, opponent } = table.seats.value;
  const { moves, now, shown, goTo, viewer, uncover } = useSight(table, phase);
  const position = shown;
  const isPresent = position === now;
  const [flipped, setFlipped] = useState(false);
  const home = viewer ?? side;
  const orientation = flipped ? opposite(home) : home;
  const mayMove = isPresent && !uncover && !now.outcome;
  const onTurn = mayMove && !table.isZen(now.turn);

  const askWhy = (from: string, to: string) => Promise.resolve(phase.game.explain(from + to));
  const explanation = useExplanation(position, askWhy, !isPresent || !table.isZen(now.turn));
  const onMove = (move: MoveView) => table.play(move.uci);
  const hint = useHint(table, phase.game, now);
  const news = useNews(table, now, phase.game.verdict);
  const flip = () => setFlipped(!flipped);
  useShortcuts({ f: flip });

  function idleWords(): string {
    if (!isPresent) return 'This is an earlier position.';
    if (now.outcome) return phase.game.verdict ?? '';
    if (!opponent) return `${sideTitle(game, now.turn)} to move.`;
    if (table.isZen(now.turn)) return table.failure.value ? 'Zen can’t play.' : 'Zen is thinking…';
    return moves.length < 2 ? 'Your move. Choose any piece to see how it moves.' : 'Your move.';
  }

  const seat = (of: Side) => <Seat {...{ table, position }} side={of} toMove={!now.outcome && now.turn === of} />;
  const hinted: Arrow[] = hint.move && isPresent ? [{ from: hint.move.from, to: hint.move.to, tone: 'good' }] : [];
  return (
    <Stage
      game={game}
      top={seat(opposite(orientation))}
      bottom={seat(orientation)}
      board={
        <div class="board-holder">
          <Board
            {...{ game, position, orientation, onMove }}
            {...explanation.board}
            player={!mayMove ? undefined : opponent ? side : 'both'}
            trail={earlierInTurn(moves, position.ply)}
            arrows={[...explanation.board.arrows, ...hinted]}
          />
          {uncover && <HandOver game={game} position={now} onReady={uncover} />}
        </div>
      }
      line={
        <NoteLine
          {...explanation.line}
          {...{ game, orientation }}
          idle={idleWords()}
          idleStays={!isPresent || !!now.outcome}
        />
      }
      legend={<BoardKey game={game} position={position} />}
      panel={
        <>
          <ZenProblem table={table} />
          <div class="card moves-card">
            <div class="toolbar">
              <IconButton icon={ArrowUpDown} label="Flip the board" onClick={flip} />
              <Stepper ply={position.ply} last={moves.length} onPly={goTo} />
              <IconButton
                icon={soundOn.value ? Volume2 : VolumeX}
                label={soundOn.value ? 'Mute' : 'Turn the sound on'}
                onClick={() => (soundOn.value = !soundOn.value)}
              />
            </div>
            <MoveList moves={moves} ply={position.ply} onPly={goTo} startFen={phase.game.startFen} />
            <TypedMove
              {...{ game, position, onMove, explanation, onTurn }}
              offTurn={uncover ? 'Show your side first.' : isPresent ? undefined : 'Go to the latest move to play.'}
            />
            <p role="status" class="small hint">
              {hint.move && `Zen suggests ${describeMove(game, now, hint.move)}.`}
            </p>
            <Failure error={hint.error && capitalised(hint.error)} />
            <Actions
              table={table}
              mayTakeBack={moves.some((move) => !table.isZen(move.side))}
              inProgress={moves.length > table.setup.moves.length && !now.outcome}
              hint={{ ...hint, ask: onTurn ? hint.ask : undefined }}
            />
            <PictureSwitch game={game} />
            <p class="unseen" role="status">
              {news}
            </p>
          </div>
          {game.capturedBox && <CapturedBox game={game} position={position} />}
        </>
      }
      aside={
        <>
          <PieceGuide
            key={viewer}
            {...{ game, orientation }}
            pieces={position.pieces.length > 0 ? withHands(position) : game.start}
            chosen={viewer && explanation.chosen?.side !== viewer ? undefined : explanation.chosen}
          />
          <About table={table} />
        </>
      }
    />
  );
}

/** What the person at the board may see of the game, and the position that they have stepped back to. */
function useSight(table: Table, phase: { game: Game }) {
  const { game } = phase;
  const { side, opponent } = table.seats.value;
  const viewer = table.info.fog && !game.result ? (opponent ? side : game.turn) : undefined;
  const moves = useMemo(
    () =>
      game.history().map((move, ply, all): PlayedMove & { side: Side } => ({
        ...(!viewer || move.side === viewer ? move : { uci: '', san: '?', side: move.side }),
        ms: null,
        again: move.side === all[ply - 1]?.side,
      })),
    [phase, viewer],
  );

  // Two at one screen must not see each other's pieces.
  const turnBegan = moves.findLastIndex((move) => move.side !== viewer) + 1;
  const [seen, setSeen] = useState(0);
  const isCovered = !!viewer && !opponent && seen !== turnBegan;
  const now = useMemo(() => {
    const view = game.view(viewer);
    return isCovered ? blanked(table.info, view) : view;
  }, [phase, viewer, isCovered]);

  const [wanted, setWanted] = useState<{ ply: number; phase: object }>();
  const ply = wanted?.phase === phase && wanted.ply < game.ply && !isCovered ? wanted.ply : undefined;
  const shown = useMemo(() => (ply === undefined ? now : game.at(ply).view(viewer)), [now, ply]);
  return {
    moves: isCovered ? moves.map((move) => ({ ...move, uci: '', san: '?', native: undefined })) : moves,
    now,
    shown,
    viewer,
    goTo: (target: number) => setWanted({ ply: target, phase }),
    uncover: isCovered ? () => setSeen(turnBegan) : undefined,
  };
}

/** Sounds each move, and gives its words for a screen reader. */
function useNews(table: Table, now: PositionView, verdict: string | null): string {
  const previous = useRef(now);
  useEffect(() => {
    const earlier = previous.current;
    previous.current = now;
    if (now.ply <= earlier.ply) return;
    const winner = now.outcome?.winner;
    playSound(!now.outcome ? soundOf(now, earlier) : winner && !table.isZen(winner) ? 'win' : 'end');
  }, [now]);
  const unseen = now.ply > 0 && !now.lastMove ? 'A hidden move was made.' : '';
  return `${describeLastMove(table.info, now) || unseen} ${verdict ?? ''}`.trim();
}

function useHint(table: Table, game: Game, { fen, moves }: PositionView) {
  const [given, setGiven] = useState<{ fen: string; uci: string }>();
  const { busy, error, run } = useAction();
  const ask = () => run(async () => setGiven({ fen, uci: await table.zen.choose(game, { ms: HINT_MS }) }));
  const uci = given?.fen === fen ? given.uci : null;
  // A listed move lacks the square of its wall.
  const move = moves.find((one) => one.uci === uci || one.walls?.some((wall) => one.uci + wall === uci));
  return { ask, busy, error, move };
}

function Seat({
  table,
  side,
  position,
  toMove,
}: {
  table: Table;
  side: Side;
  position: PositionView;
  toMove: boolean;
}) {
  const game = table.info;
  const { opponent } = table.seats.value;
  const name = opponent && (table.isZen(side) ? `Zen, ${capitalised(opponent)}` : 'You');
  return (
    <div class={`seat${toMove ? ' to-move' : ''}`} data-side={side}>
      <span class="emblem">
        <SideEmblem game={game} side={side} size="100%" />
      </span>
      <div class="who">
        <b>{name ?? sideTitle(game, side)}</b>
        <div class="muted small">
          {name && <span class="side-name">{sideTitle(game, side)}</span>}
          {seatShowsCaptures(game) && <Captured game={game} position={position} side={opposite(side)} />}
        </div>
      </div>
      {toMove && <span class="tag gold">To move</span>}
    </div>
  );
}

interface ActionsProps {
  table: Table;
  mayTakeBack: boolean;
  /** A new game would take the place of one that someone is playing. */
  inProgress: boolean;
  hint: { busy: boolean; ask?: () => void };
}

function Actions({ table, mayTakeBack, inProgress, hint }: ActionsProps) {
  const [asking, setAsking] = useState(false);
  const last = useRef<HTMLButtonElement>(null);
  const isFirst = useRef(true);
  useLayoutEffect(() => {
    if (!isFirst.current) last.current?.focus({ preventScroll: true });
    isFirst.current = false;
  }, [asking]);
  if (asking)
    return (
      <div key="asking" class="table-actions" role="group" aria-label="Give up this game?">
        <button class="button danger" onClick={() => table.restart()}>
          Give up this game
        </button>
        <button ref={last} class="button" onClick={() => setAsking(false)}>
          Play on
        </button>
      </div>
    );
  return (
    <div class="table-actions">
      <button class="button" aria-disabled={!hint.ask} onClick={hint.ask}>
        {hint.busy ? <span class="spinner" /> : <Icon of={Lightbulb} />} Hint
      </button>
      <button class="button" aria-disabled={!mayTakeBack} onClick={() => table.takeBack()}>
        <Icon of={Undo2} /> Take back
      </button>
      <button ref={last} class="button" onClick={() => (inProgress ? setAsking(true) : table.restart())}>
        <Icon of={RotateCcw} /> New game
      </button>
    </div>
  );
}
