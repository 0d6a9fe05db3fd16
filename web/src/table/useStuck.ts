import { useMemo, useState } from 'preact/hooks';
import { isHand } from '../board/model';
import { targetsOf } from '../board/moves';
import type { PieceView, PositionView } from '../generated/protocol';
import { get, path } from '../lib/api';
import { toastError } from '../lib/notices';

/** A move comes without the reasons why pieces are stuck. `lookUp` fetches them if a chosen piece may have one. */
export function useStuck(tableId: string, bare: PositionView) {
  const [whole, setWhole] = useState<PositionView>();
  const stuck = whole?.fen === bare.fen ? whole.stuck : undefined;
  const position = useMemo(() => (stuck ? { ...bare, stuck } : bare), [bare, stuck]);

  function lookUp(piece: PieceView | undefined) {
    if (stuck || bare.outcome || piece?.side !== bare.turn || isHand(piece.square)) return;
    if (bare.stuck[piece.square] || targetsOf(bare, piece.square).length > 0) return;
    get<PositionView>(path`/tables/${tableId}/positions/${bare.ply}`).then(setWhole, toastError);
  }
  return { position, lookUp };
}
