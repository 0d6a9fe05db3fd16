import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Note, PieceView } from '../generated/protocol';
import { toastError } from '../lib/notices';
import { playSound } from '../lib/sound';
import { pieceAt, type Arrow, type BoardPosition, type Mark } from './model';
import type { Question } from './moves';

/** With an empty `to`, `from` is a whole move as it was typed. */
export type AskWhy = (from: string, to: string) => Promise<Note | null>;

export const plainNote = (text: string): Note => ({ text, lines: [], squares: [] });

/**
 * Chooses what the line under a board says: why the last try was refused, why the chosen piece is stuck,
 * or else the position's own notes. Spread `board` on the `Board` and `line` on the `NoteLine`.
 * With `recapping`, the news of the move before the last stays beside them.
 */
export function useExplanation(position: BoardPosition, askWhy?: AskWhy, recapping = true) {
  const [chosen, setChosen] = useState<PieceView>();
  const [selected, setSelected] = useState<string>();
  const [refusal, setRefusal] = useState<{ note: Note; fen?: string }>();
  const [typed, ask] = useState<Question>();
  /** Counts what the player has done, so that a late reason is not given for something else. */
  const tries = useRef(0);

  function forget() {
    tries.current++;
    setRefusal(undefined);
  }
  useLayoutEffect(() => (forget(), ask(undefined)), [position.fen]);

  function refuse(note: Note) {
    tries.current++;
    setRefusal({ note, fen: position.fen });
    playSound('refused');
  }

  function onSelect(piece: PieceView | undefined) {
    setSelected(piece?.square);
    forget();
    if (piece) setChosen(piece);
  }

  /** `otherwise` is said if the server has no reason. */
  function onRefused(from: string, to: string, otherwise?: Note) {
    const mine = ++tries.current;
    askWhy?.(from, to).then((note) => {
      const reason = note ?? otherwise;
      if (reason && mine === tries.current) refuse(reason);
    }, toastError);
  }

  const reason = (refusal?.fen === position.fen && refusal?.note) || (selected && position.stuck?.[selected]);
  const notes = reason ? [reason] : (position.notes ?? []);
  const arrows = notes.flatMap((note) => note.lines.map(([from, to]): Arrow => ({ from, to, tone: 'attack' })));
  const marks = notes.flatMap((note) => note.squares.map((square): Mark => ({ square })));
  return {
    board: { arrows, marks, onSelect, onRefused, typed },
    line: {
      notes,
      recap: recapping && !reason ? position.recap : undefined,
      refused: !!reason,
      idleStays: !!position.outcome,
      piece: pieceAt(position, selected),
    },
    chosen,
    refuse,
    ask,
  };
}
