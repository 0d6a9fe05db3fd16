import { useState } from 'preact/hooks';
import type { Command, DraftView, Side, TableState, TableView } from '../generated/protocol';
import { path, post } from '../lib/api';
import { ofSide } from '../lib/sides';
import type { LiveTable } from '../table/useTable';

export type DraftChoice = Command & { t: 'draft' } extends infer Each
  ? Each extends unknown
    ? Omit<Each, 't' | 'side'>
    : never
  : never;

/** A draft as its viewer takes part in it. */
export interface LiveDraft {
  live: LiveTable;
  draft: DraftView;
  /** The side that the viewer chooses for now. At one screen, they take turns. */
  side: Side | undefined;
  /** Gives the draft as it then stands, unless that has ended it. */
  choose: (choice: DraftChoice, side?: Side) => Promise<DraftView | undefined>;
}

export const newSeed = () => Math.floor(Math.random() * 2 ** 32);

export function useDraft(live: LiveTable, fromSocket: DraftView): LiveDraft {
  const { table, game } = live;
  const [answered, setAnswered] = useState<TableView>();
  // An answer may come before the socket's news. A new stage waits for it, as it brings the position.
  const isNewer = answered && answered.seq > table.seq && answered.draft?.stage === fromSocket.stage;
  const draft = (isNewer && answered.draft) || fromSocket;
  // Whoever spends goes first, as that decides how many squares the other has.
  const spends = (side: Side) => Number(game.draft?.priced.includes(side));
  const inTurn = table.you.toSorted((one, other) => spends(other) - spends(one));
  const side = inTurn.find((own) => !ofSide(draft.ready, own)) ?? inTurn[0];

  async function choose(choice: DraftChoice, of = side) {
    const state = await post<TableState>(path`/tables/${table.id}`, { t: 'draft', side: of, ...choice });
    setAnswered(state.table);
    return state.table.draft;
  }
  return { live, draft, side, choose };
}
