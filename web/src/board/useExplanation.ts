import { useState } from 'preact/hooks';
import type { Note, PieceView } from '../generated/protocol';
import { toastError } from '../lib/notices';
import { playSound } from '../lib/sound';
import type { Arrow, BoardPosition, Mark } from './model';

export type AskWhy = (from: string, to: string) => Promise<Note | null>;

export const plainNote = (text: string): Note => ({ text, lines: [], squares: [] });

/**
 * Chooses what the line under a board says: why the last try was refused, why the chosen piece is stuck,
 * or else the position's own notes. Spread `board` on the `Board` and `line` on the `NoteLine`.
 */
export function useExplanation(position: BoardPosition, askWhy?: AskWhy) {
  const [chosen, setChosen] = useState<PieceView>();
  const [selected, setSelected] = useState<string>();
  const [refusal, setRefusal] = useState<{ note: Note; fen?: string }>();

  function refuse(note: Note) {
    setRefusal({ note, fen: position.fen });
    playSound('refused');
  }

  function onSelect(piece: PieceView | undefined) {
    setSelected(piece?.square);
    setRefusal(undefined);
    if (piece) setChosen(piece);
  }

  function onRefused(from: string, to: string) {
    const stuck = position.stuck?.[from];
    if (stuck) refuse(stuck);
    askWhy?.(from, to).then(
      (note) => note && (stuck ? setRefusal({ note, fen: position.fen }) : refuse(note)),
      toastError,
    );
  }

  const reason = (refusal?.fen === position.fen && refusal?.note) || (selected && position.stuck?.[selected]);
  const notes = reason ? [reason] : (position.notes ?? []);
  const arrows = notes.flatMap((note) => note.lines.map(([from, to]): Arrow => ({ from, to, tone: 'attack' })));
  const marks = notes.flatMap((note) => note.squares.map((square): Mark => ({ square })));
  return {
    board: { arrows, marks, onSelect, onRefused },
    line: { notes, refused: !!reason, piece: selected ? chosen : undefined },
    chosen,
    refuse,
  };
}
