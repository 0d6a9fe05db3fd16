import { Eye } from 'lucide';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { squareName } from '../board/model';
import type { GameInfo, PositionView } from '../generated/protocol';
import { sideTitle } from '../lib/sides';
import { Icon } from '../ui/Icon';
import type { LiveTable } from './useTable';

const squaresOf = ({ files, ranks }: GameInfo) =>
  Array.from({ length: files * ranks }, (_, index) => squareName(index % files, Math.floor(index / files)));

export const blanked = (game: GameInfo, position: PositionView): PositionView => ({
  ...position,
  ...{ fen: '', pieces: [], lastMove: null, moves: [], premoves: {}, stuck: {}, notes: [] },
  hands: [[], []],
  hidden: squaresOf(game),
});

/** Where two share a screen and may not see each other's pieces, it shows nothing until the next of them asks. */
export function useHandOver(table: LiveTable): { live: LiveTable; uncover?: () => void } {
  const { game, position } = table;
  const { moves, you, phase } = table.table;
  const turnBegan = moves.findLastIndex((move) => !move.uci) + 1;
  const [seen, setSeen] = useState(moves.length === 0 ? 0 : undefined);
  const covered = game.fog && you.length > 1 && phase === 'playing' && seen !== turnBegan;
  const blank = useMemo(() => covered && blanked(game, position), [covered, position]);
  if (!blank) return { live: table };
  const hidden = moves.map((move) => ({ ...move, uci: '', san: '?' }));
  const live = { ...table, table: { ...table.table, moves: hidden }, position: blank };
  return { live, uncover: () => setSeen(turnBegan) };
}

export function HandOver({ game, position, onReady }: { game: GameInfo; position: PositionView; onReady: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus({ preventScroll: true }), []);
  const next = sideTitle(game, position.turn);
  return (
    <section class="card stack hand-over" aria-label="Hand the screen over">
      <h2>{next} to move</h2>
      <p>Hand the screen over, and look away.</p>
      <button ref={button} class="button primary final" onClick={onReady}>
        <Icon of={Eye} /> Show my side
      </button>
    </section>
  );
}
