import { useEffect, useRef, useState } from 'preact/hooks';
import type { Command, GameInfo, Note, PositionView, TableMessage, TableState, TableView } from '../generated/protocol';
import { get, path, post } from '../lib/api';
import { useReading, type Reading } from '../lib/countdown';
import { toast, toastError } from '../lib/notices';
import { tableAfter } from '../lib/patch';
import { LiveSocket } from '../lib/socket';

/** A table as the server last showed it, and the ways to act at it. */
export interface LiveTable {
  table: TableView;
  position: PositionView;
  game: GameInfo;
  /** Of the table's clocks. */
  reading: Reading;
  connected: boolean;
  send: (command: Command) => void;
  /** Settles once the server has played or refused the move, and gives its reason for an illegal one. */
  move: (uci: string) => Promise<Note | null>;
}

type Shown = Pick<LiveTable, 'table' | 'position' | 'game'>;

interface UnansweredMove {
  command: Command & { t: 'move' };
  settle: (note: Note | null) => void;
}

/** `first` shows at once, and the socket keeps it up to date. */
export function useTable(first: TableState): LiveTable | undefined {
  const [shown, setShown] = useState(() => merged(undefined, first));
  /** Changes can come faster than the page renders. */
  const latest = useRef(shown);
  const [connected, setConnected] = useState(true);
  const [halted, setHalted] = useState(false);
  const reading = useReading(shown, connected && !halted);
  const socket = useRef<LiveSocket<TableMessage, Command> | undefined>(undefined);
  const unanswered = useRef<UnansweredMove | undefined>(undefined);

  function settle(note: Note | null) {
    unanswered.current?.settle(note);
    unanswered.current = undefined;
  }

  function onMessage(message: TableMessage) {
    if (message.t === 'refused') {
      if (!message.note) toast(message.error);
      setHalted(message.halted);
      settle(message.note);
    } else if (message.t === 'state') show(merged(latest.current, message));
    else if (message.t === 'change') {
      const before = latest.current;
      if (before?.table.seq === message.after) show({ ...before, ...tableAfter(before, message) });
      // A new socket begins with the whole state.
      else socket.current?.renew();
    }
  }

  function show(next: Shown | undefined) {
    setHalted(false);
    setShown((latest.current = next));
    if (next?.table.step !== unanswered.current?.command.after || next?.table.result) settle(null);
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
  return { ...shown, reading, connected, send, move };
}

function merged(before: Shown | undefined, { table, position, info }: TableState): Shown | undefined {
  const game = info ?? before?.game;
  return game && { table, position, game };
}

export const loadTable = (id: string) => get<TableState>(path`/tables/${id}`);
