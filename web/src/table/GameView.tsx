import { ArrowUpDown, Volume2, VolumeX } from 'lucide';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { Board } from '../board/Board';
import { BoardKey } from '../board/BoardKey';
import { withHands } from '../board/model';
import { MoveList, Stepper } from '../board/MoveList';
import { NoteLine } from '../board/NoteLine';
import { PieceGuide } from '../board/PieceCard';
import { Stage } from '../board/Stage';
import { earlierInTurn } from '../board/turns';
import { TypedMove } from '../board/TypedMove';
import { useExplanation } from '../board/useExplanation';
import type { MoveView, Note, PositionView } from '../generated/protocol';
import { useAids } from '../learn/useAids';
import { get, path } from '../lib/api';
import { useShortcuts } from '../lib/hooks';
import { announce } from '../lib/notices';
import { soundOn } from '../lib/preferences';
import { ofSide, opposite, sideTitle } from '../lib/sides';
import { IconButton } from '../ui/Icon';
import { About, FirstGameRules } from './About';
import { Actions } from './Actions';
import { CapturedBox } from './Captured';
import { Chat } from './Chat';
import { clocksInWords } from './Clock';
import { HandOver, useHandOver } from './HandOver';
import { NextGame } from './NextGame';
import { Offers } from './Offers';
import { Result } from './Result';
import { Seat } from './Seat';
import { useHistory, type History } from './useHistory';
import { useStuck } from './useStuck';
import type { LiveTable } from './useTable';

/** A game in progress or over, for a player or a spectator. */
export function GameView(props: { live: LiveTable }) {
  const { live, uncover } = useHandOver(props.live);
  const { table, game } = live;
  const history = useHistory(live, !!uncover);
  const { position, lookUp } = useStuck(table.id, useSettled(live, history));
  const [flipped, setFlipped] = useState(false);
  const [cameInTime] = useState(!table.result);
  const takesTurns = game.fog && table.you.length > 1 && !table.result;
  const home = takesTurns ? live.position.turn : (table.you[0] ?? 'white');
  const orientation = flipped ? opposite(home) : home;

  const playing = table.phase === 'playing' && history.present && !uncover;
  const player = !playing ? undefined : table.you.length > 1 ? 'both' : table.you[0];
  const askWhy = (from: string, to: string) => get<Note | null>(path`/tables/${table.id}/why?from=${from}&to=${to}`);
  // Whoever has just moved has had the time to read about the move before.
  const recapping = !history.present || table.you.length === 0 || table.you.includes(position.turn);
  const explanation = useExplanation(position, askWhy, recapping);
  const onMove = (move: MoveView) => live.move(move.uci).then((note) => note && explanation.refuse(note));
  const aids = useAids(table, game, position);

  useResultInSight(cameInTime && !!table.result && table.you.length > 0);

  useEffect(() => lookUp(explanation.line.piece), [explanation.line.piece?.square, position.fen]);

  const flip = () => setFlipped(!flipped);
  useShortcuts({ f: flip, c: () => announce(clocksInWords(live)) });

  return (
    <Stage
      game={game}
      top={<Seat live={live} side={opposite(orientation)} position={position} />}
      bottom={<Seat live={live} side={orientation} position={position} />}
      board={
        <FirstGameRules live={live}>
          <Board
            {...{ game, position, orientation, player, onMove }}
            {...explanation.board}
            trail={earlierInTurn(table.moves, position.ply)}
            arrows={[...explanation.board.arrows, ...aids.arrows]}
            marks={[...explanation.board.marks, ...aids.marks]}
          />
          {uncover && <HandOver game={game} position={live.position} onReady={uncover} />}
        </FirstGameRules>
      }
      line={
        <NoteLine
          {...explanation.line}
          {...{ game, orientation }}
          idle={idleWords(live, history)}
          idleStays={!history.present || !!table.result}
        />
      }
      legend={<BoardKey game={game} position={position} />}
      panel={
        <>
          {!live.connected && (
            <p class="notice problem row" role="alert">
              <span class="spinner" /> Connection lost. Reconnecting…
            </p>
          )}
          <Offers live={live} />
          <NextGame live={live} />
          {table.result && (
            <Result live={live} result={table.result} justEnded={cameInTime} studying={!history.present} />
          )}
          <div class="card moves-card">
            <div class="toolbar">
              <IconButton icon={ArrowUpDown} label="Flip the board" onClick={flip} />
              <Stepper ply={history.ply} last={history.last} onPly={history.goTo} />
              <IconButton
                icon={soundOn.value ? Volume2 : VolumeX}
                label={soundOn.value ? 'Mute' : 'Turn the sound on'}
                onClick={() => (soundOn.value = !soundOn.value)}
              />
            </div>
            <MoveList moves={table.moves} ply={history.ply} onPly={history.goTo} startFen={table.startFen} />
            {table.you.length > 0 && !table.result && (
              <TypedMove
                {...{ game, position, onMove, explanation }}
                onTurn={playing && table.you.includes(position.turn)}
                offTurn={
                  uncover ? 'Show your side first.' : history.present ? undefined : 'Go to the latest move to play.'
                }
              />
            )}
            {aids.controls}
            <Actions live={live} />
          </div>
          {game.capturedBox && <CapturedBox game={game} position={position} />}
        </>
      }
      aside={
        <>
          <PieceGuide
            // At one screen, the piece that one player last chose is nothing for the other to see.
            key={takesTurns && home}
            {...{ game, orientation }}
            pieces={position.pieces.length > 0 ? withHands(position) : game.start}
            chosen={takesTurns && explanation.chosen?.side !== home ? undefined : explanation.chosen}
          />
          <About live={live} />
          {table.chat && <Chat live={live} chat={table.chat} />}
        </>
      }
    />
  );
}

/** After a resignation or a flag, the last position's offers and ways out of check no longer hold. */
function useSettled({ table }: LiveTable, { present, position }: History): PositionView {
  const cutShort = present && !!table.result && !position.outcome;
  return useMemo(() => (cutShort ? { ...position, notes: [], recap: undefined } : position), [position, cutShort]);
}

/** The end of a game takes away the buttons and with them the focus, and a phone may be scrolled far down to them. */
function useResultInSight(ended: boolean): void {
  useLayoutEffect(() => {
    const result = document.querySelector<HTMLElement>('.result');
    if (!ended || !result || document.activeElement !== document.body) return;
    result.tabIndex = -1;
    result.focus({ preventScroll: true });
    result.scrollIntoView({ block: 'nearest' });
  }, [ended]);
}

/** What the line under the board says while the server has nothing to tell. */
function idleWords({ table, game }: LiveTable, { present, position }: History): string {
  if (!present) return 'This is an earlier position.';
  if (table.result) return table.result.text;
  const { turn } = position;
  if (game.fog && table.you.length === 0)
    return `${sideTitle(game, turn)} to move. Spectators see the game once it is over.`;
  if (table.you.length !== 1) return `${sideTitle(game, turn)} to move.`;
  if (table.you.includes(turn))
    return table.moves.length < 2 ? 'Your move. Choose any piece to see how it moves.' : 'Your move.';
  return `${ofSide(table.players, turn)?.name ?? sideTitle(game, turn)} is thinking…`;
}
