import { useRef } from 'preact/hooks';
import type { Recap } from '../generated/protocol';
import type { BoardPosition } from './model';

/**
 * The news of earlier moves that the line keeps. With `recapping`, that is the move before the last. A premove leaves
 * no time to read about the move that it answers, so that stays until the player's next move.
 */
export function useRecaps({ ply = 0, recap }: BoardPosition, recapping: boolean) {
  const unread = useRef<{ ply: number; recap?: Recap }>(undefined);
  const since = unread.current && ply - unread.current.ply;
  if (unread.current && since === 1) unread.current.recap = recap;
  const shown = [since === 2 && unread.current?.recap, (recapping || since === 1) && recap];
  return { recaps: shown.filter((one) => !!one), onPremove: () => void (unread.current = { ply }) };
}
