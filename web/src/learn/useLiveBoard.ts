import { useRef, useState } from 'preact/hooks';
import { useExplanation } from '../board/useExplanation';
import type { Staging } from '../generated/protocol';
import { toastError } from '../lib/notices';
import { playSound } from '../lib/sound';
import type { Referee } from './referee';

/** A board that starts at `staging` and is played on from there, with no table. */
export function useLiveBoard(staging: Staging, referee: Referee) {
  const start = { moves: staging.moves, position: staging.position };
  const [{ moves, position }, setShown] = useState(start);
  const requests = useRef(0);
  const line = (played: string[]) => ({ options: staging.options, fen: staging.fen, moves: played });
  const explanation = useExplanation(position, (from, to) => referee.why(line(moves), from, to));

  /** Shows the position after `next`. False if that failed, or another was asked for meanwhile. */
  async function goTo(next: string[], onFailure = toastError): Promise<boolean> {
    const request = ++requests.current;
    const answer = await referee.view(line(next)).catch(onFailure);
    if (!answer || request !== requests.current) return false;
    if (next.length > moves.length) playSound(answer.lastMove?.capture ? 'capture' : 'move');
    setShown({ moves: next, position: answer });
    return true;
  }

  function reset() {
    requests.current++;
    setShown(start);
    explanation.board.onSelect(undefined);
  }

  return { moves, position, explanation, goTo, reset, atStart: position === staging.position };
}
