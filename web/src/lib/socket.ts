/** The server sends a beat far more often, so a socket this quiet is dead. */
const SILENCE_MS = 25_000;
const LONGEST_RETRY_MS = 4000;

interface Listeners<In> {
  onMessage: (message: In) => void;
  onConnection?: (connected: boolean) => void;
}

/** A WebSocket of JSON messages that reconnects until it is closed. */
export class LiveSocket<In, Out = never> {
  private socket?: WebSocket;
  private timer?: number;
  private failures = 0;

  constructor(
    private readonly path: string,
    private readonly listeners: Listeners<In>,
  ) {
    this.connect();
    addEventListener('online', this.connect);
    addEventListener('offline', this.retry);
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
    this.drop();
  }

  private readonly connect = () => {
    this.drop();
    const socket = new WebSocket(`${location.origin.replace(/^http/, 'ws')}/site${this.path}`);
    this.socket = socket;
    socket.onopen = () => this.listeners.onConnection?.(true);
    socket.onclose = this.retry;
    socket.onmessage = (event: MessageEvent<string>) => {
      this.failures = 0;
      this.after(SILENCE_MS, this.retry);
      this.listeners.onMessage(JSON.parse(event.data) as In);
    };
    this.after(SILENCE_MS, this.retry);
  };

  private readonly retry = () => {
    this.drop();
    this.listeners.onConnection?.(false);
    // Chance spreads out the clients that a restart dropped together.
    this.after(Math.min(LONGEST_RETRY_MS, 300 * 2 ** this.failures++) * (0.5 + Math.random() / 2), this.connect);
  };

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, ms);
  }

  private drop(): void {
    clearTimeout(this.timer);
    const socket = this.socket;
    this.socket = undefined;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    // Closing one that is still opening logs an error.
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
