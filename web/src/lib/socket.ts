import { onWaking } from './waking';

/** The server sends a beat every 5 seconds, so a socket this quiet is dead. */
const SILENCE_MS = 7000;
/** A socket that takes this long to open is reported as lost, though it is given longer. */
const SLOW_MS = 3000;
const OPENING_MS = 15_000;
const LONGEST_RETRY_MS = 4000;

interface Listeners<In> {
  onMessage: (message: In) => void;
  onConnection?: (connected: boolean) => void;
}

/** A WebSocket of JSON messages that reconnects until it is closed. */
export class LiveSocket<In, Out = never> {
  private socket?: WebSocket;
  /** Held until its successor speaks, so that its owner is never seen to leave. */
  private former?: WebSocket;
  private timer?: number;
  private failures = 0;
  private readonly stopWatching: () => void;

  constructor(
    private readonly path: string,
    private readonly listeners: Listeners<In>,
  ) {
    this.connect();
    addEventListener('online', this.connect);
    addEventListener('offline', this.retry);
    this.stopWatching = onWaking(this.renew);
  }

  /** False if there is no connection to send it on. */
  send(message: Out): boolean {
    if (this.socket?.readyState !== WebSocket.OPEN) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  close(): void {
    removeEventListener('online', this.connect);
    removeEventListener('offline', this.retry);
    this.stopWatching();
    this.drop();
  }

  /** After a sleep, a dead socket still looks open and every clock is out. A new one mends both. */
  readonly renew = () => {
    const wasHeard = this.socket?.readyState === WebSocket.OPEN && !this.former;
    if (wasHeard) this.former = deafened(this.socket);
    else hangUp(this.socket);
    this.open();
  };

  private readonly connect = () => {
    this.drop();
    this.open();
  };

  private open(): void {
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/site${this.path}`);
    this.socket = socket;
    socket.onopen = () => {
      this.after(SILENCE_MS, this.retry);
      this.listeners.onConnection?.(true);
    };
    socket.onclose = this.retry;
    socket.onmessage = (event: MessageEvent<string>) => {
      this.former = hangUp(this.former);
      this.failures = 0;
      this.after(SILENCE_MS, this.retry);
      this.listeners.onMessage(JSON.parse(event.data) as In);
    };
    this.after(SLOW_MS, () => {
      this.after(OPENING_MS, this.retry);
      this.listeners.onConnection?.(false);
    });
  }

  private readonly retry = () => {
    this.drop();
    // Chance spreads out the clients that a restart dropped together.
    this.after(Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.failures++) * (0.5 + Math.random() / 2), this.connect);
    this.listeners.onConnection?.(false);
  };

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, ms);
  }

  private drop(): void {
    clearTimeout(this.timer);
    this.socket = hangUp(this.socket);
    this.former = hangUp(this.former);
  }
}

function deafened(socket: WebSocket | undefined): WebSocket | undefined {
  if (socket) socket.onopen = socket.onclose = socket.onmessage = null;
  return socket;
}

function hangUp(socket: WebSocket | undefined): undefined {
  deafened(socket);
  // Closing one that is still opening logs an error.
  if (socket?.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
  else socket?.close();
}
