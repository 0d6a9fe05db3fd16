import type { PositionView } from '../generated/protocol';
import type { Sound } from '../lib/sound';

/** The sound of the move that led from `earlier` to a position. */
export function soundOf({ lastMove, checks, lost }: PositionView, earlier: PositionView): Sound {
  if (checks.length > 0) return 'check';
  if (lastMove && ['swap', 'super', 'lock'].includes(lastMove.kind)) return 'special';
  // Of a hidden move, a player knows only what it has cost them.
  return (lastMove?.capture ?? lost.flat().length > earlier.lost.flat().length) ? 'capture' : 'move';
}
