import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useShortcuts } from '../lib/hooks';
import { IconButton } from '../ui/Icon';
import './move-list.css';

interface Props {
  /** `after` is drawn behind the move: a review's `?!`, say. */
  moves: { san: string; after?: ComponentChildren }[];
  /** How many of them have been played in the position that is shown. */
  ply: number;
  onPly: (ply: number) => void;
  /** Gives the first move's number and side. */
  startFen?: string;
}

export function MoveList({ moves, ply, onPly, startFen = '' }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // scrollIntoView would scroll the whole page too.
    const box = list.current;
    const current = box?.querySelector<HTMLElement>('[aria-current=true]');
    box?.scrollTo((current?.offsetLeft ?? 0) - box.clientWidth / 2, (current?.offsetTop ?? 0) - box.clientHeight / 2);
  }, [ply, moves.length]);

  const [, turn, , , , number] = startFen.split(' ');
  const skipped = turn === 'b' ? 1 : 0;
  const cell = (index: number) => {
    const move = moves[index];
    if (!move) return <span>{index < 0 && '…'}</span>;
    const current = index + 1 === ply;
    return (
      <button
        aria-current={current}
        tabIndex={index + 1 === Math.max(ply, 1) ? 0 : -1}
        // The first half of a double click scrolls another move under the pointer.
        onClick={(event) => event.detail < 2 && onPly(index + 1)}
      >
        {move.san}
        {move.after}
      </button>
    );
  };
  return (
    <ol ref={list} class="move-list" aria-label="Moves">
      {Array.from({ length: moves.length && Math.ceil((moves.length + skipped) / 2) }, (_, row) => (
        <li key={row}>
          <span class="move-number">{(Number(number) || 1) + row}</span>
          {cell(2 * row - skipped)}
          {cell(2 * row + 1 - skipped)}
        </li>
      ))}
    </ol>
  );
}

/** Buttons that step through a game. The left and right arrow keys, Home and End do the same. */
export function Stepper({ ply, last, onPly }: { ply: number; last: number; onPly: (ply: number) => void }) {
  const to = (target: number) => () => onPly(Math.max(0, Math.min(last, target)));
  useShortcuts({ Home: to(0), ArrowLeft: to(ply - 1), ArrowRight: to(ply + 1), End: to(last) });
  return (
    <>
      <IconButton icon={ChevronFirst} label="Start" disabled={ply === 0} onClick={to(0)} />
      <IconButton icon={ChevronLeft} label="Previous move" disabled={ply === 0} onClick={to(ply - 1)} />
      <IconButton icon={ChevronRight} label="Next move" disabled={ply >= last} onClick={to(ply + 1)} />
      <IconButton icon={ChevronLast} label="Latest move" disabled={ply >= last} onClick={to(last)} />
    </>
  );
}
