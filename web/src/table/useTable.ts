import { useEffect, useRef, useState } from 'preact/hooks';
import type { Command, GameInfo, Note, PositionView, TableMessage, TableState, TableView } from '../generated/protocol';
import { get, path, post } from '../lib/api';
import { toast, toastError } from '../lib/notices';
import { LiveSocket } from '../lib/socket';

/** A table as the server last showed it, and the ways to act at it. */
export interface LiveTable {
  table: TableView;
  position: PositionView;
  game: GameInfo;
  /** `performance.now()` when the table's clocks were read. */
  receivedAt: number;
  connected: boolean;
  send: (command: Command) => void;
  /** Settles once the server has played or refused the move, and gives its reason for an illegal one. */
  move: (uci: string) => Promise<Note | null>;
}

type Shown = Pick<LiveTable, 'table' | 'position' | 'game' | 'receivedAt'>;

interface UnansweredMove {
  command: Command & { t: 'move' };
  settle: (note: Note | null) => void;
}

/** `first` shows at once, and the socket keeps it up to date. */
export function useTable(first: TableState): LiveTable | undefined {
  const [shown, setShown] = useState(() => merged(undefined, first));
  const [connected, setConnected] = useState(true);
  const socket = useRef<LiveSocket<TableMessage, Command> | undefined>(undefined);
  const unanswered = useRef<UnansweredMove | undefined>(undefined);

  function settle(note: Note | null) {
    unanswered.current?.settle(note);
    unanswered.current = undefined;
  }

  function onMessage(message: TableMessage) {
    if (message.t === 'refused') {
      if (!message.note) toast(message.error);
      settle(message.note);
    } else if (message.t === 'state') {
      setShown((before) => merged(before, message));
      if (message.table.step !== unanswered.current?.command.after || message.table.result) settle(null);
    }
  }

  function onConnection(open: boolean) {
    setConnected(open);
    // A move names the step that it follows, so sending it again is safe.
    if (open && unanswered.current) socket.current?.send(unanswered.current.command);
  }

  useEffect(() => {
    const live = new LiveSocket<TableMessage, Command>(path`/tables/${first.table.id}/socket`, {
      onMessage,
      onConnection,
    });
    socket.current = live;
    return () => live.close();
  }, []);

  if (!shown) return undefined;
  const send = (command: Command) => {
    if (socket.current?.send(command)) return;
    // The socket may be opening still. If the server is away, this says so.
    post(path`/tables/${shown.table.id}`, command).catch(toastError);
  };
  const move = (uci: string) =>
    new Promise<Note | null>((resolve) => {
      if (unanswered.current) return resolve(null);
      unanswered.current = { command: { t: 'move', uci, after: shown.table.step }, settle: resolve };
      socket.current?.send(unanswered.current.command);
    });
  return { ...shown, connected, send, move };
}

function merged(before: Shown | undefined, { table, position, info }: TableState): Shown | undefined {
  const game = info ?? before?.game;
  return game && position ? { table, position, game, receivedAt: performance.now() } : before;
}

export const loadTable = (id: string) => get<TableState>(path`/tables/${id}`);
