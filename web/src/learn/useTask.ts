import { useEffect, useState } from 'preact/hooks';
import type { MoveView, Task } from '../generated/protocol';
import { useLiveBoard } from './useLiveBoard';
import type { Referee } from './referee';

const REPLY_AFTER_MS = 600;

export type Standing = 'trying' | 'waiting' | 'astray' | 'solved';

/** Where a task stands after the moves `played`, and the move that carries a solution on. */
export function judge(solutions: MoveView[][], played: string[]): { standing: Standing; next?: MoveView } {
  const lines = solutions.filter((line) => played.every((uci, index) => line[index]?.uci === uci));
  if (!lines[0]) return { standing: 'astray' };
  if (lines.some((line) => line.length === played.length)) return { standing: 'solved' };
  return { standing: played.length % 2 === 0 ? 'trying' : 'waiting', next: lines[0][played.length] };
}

/** A task's board: it judges the player's moves, and makes the replies. */
export function useTask(task: Task, referee: Referee) {
  const live = useLiveBoard(task.staging, referee);
  const { moves, goTo } = live;
  const { standing, next } = judge(task.solutions, moves.slice(task.staging.moves.length));
  const [shownAt, setShownAt] = useState<string[]>();

  useEffect(() => {
    if (standing !== 'waiting' || !next) return;
    const timer = setTimeout(() => void goTo([...moves, next.uci]), REPLY_AFTER_MS);
    return () => clearTimeout(timer);
  }, [moves]);

  return {
    ...live,
    standing,
    answer: shownAt === moves && standing === 'trying' ? next : undefined,
    showAnswer: () => setShownAt(moves),
    play: (move: MoveView) => goTo([...moves, move.uci]),
  };
}
