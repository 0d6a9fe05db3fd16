import { useEffect, useRef } from 'preact/hooks';
import { describeLastMove } from '../board/moves';
import { soundOf } from '../board/sounds';
import { placeBefore, placed } from '../board/turns';
import type { TableView } from '../generated/protocol';
import { announce } from '../lib/notices';
import { navigate } from '../lib/router';
import { sideTitle } from '../lib/sides';
import { playSound } from '../lib/sound';
import type { LiveTable } from './useTable';

/** Sounds and announces what has changed at a table, and follows its players to their rematch. */
export function useTableNews({ table, position, game }: LiveTable): void {
  const previous = useRef({ table, position });
  useEffect(() => {
    const { table: before, position: earlier } = previous.current;
    previous.current = { table, position };
    if (table.moves.length > before.moves.length) {
      const last = placed(placeBefore(table.startFen), table.moves).at(-1);
      playSound(soundOf(position, earlier));
      announce(last && !last.uci ? `${sideTitle(game, last.side)} has moved.` : describeLastMove(game, position));
    } else if (table.moves.length < before.moves.length) announce('The move was taken back.');
    if (table.result && !before.result) {
      playSound(table.result.winner && table.you.includes(table.result.winner) ? 'win' : 'end');
      announce(table.result.text);
    } else if (table.phase !== before.phase || (before.draft && !table.draft)) {
      playSound('notice');
      if (!table.draft) announce('The game has begun.');
    }
    if (hasNewOffer(before, table)) playSound('notice');
    if (table.rematch && !before.rematch && table.you.length > 0) navigate(`/t/${table.rematch}`);
  }, [table]);
}

function hasNewOffer(before: TableView, { offers, you }: TableView): boolean {
  return you.length > 0 && offers.some(({ by, seq }) => !you.includes(by) && seq > before.seq);
}
