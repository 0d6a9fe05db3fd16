import type { Game } from '../game.js';
import { ATTRIBUTES } from './attributes';
import type { BoardEvents } from './events.js';
import { Mount } from './mount';

export type { BoardEvents };

/** `<khagan-board>`: a game that is played and explained in the page, with no server. Each attribute is a property too. */
export class KhaganBoard extends HTMLElement {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  /** The id of a built-in game. */
  declare game: string | null;
  /** The address of a variant file. */
  declare src: string | null;
  /** Such as `chess960=on`, with spaces between several. */
  declare options: string | null;
  /** The start. The present position is `current.fen`. */
  declare fen: string | null;
  /** Moves that have been played already, in SAN or UCI. */
  declare moves: string | null;
  /** A draft's price limit. */
  declare limit: string | null;
  /** One of Zen's levels, or `none`. */
  declare opponent: string | null;
  /** `white` or `black`: the visitor's side. */
  declare side: string | null;
  /** `light`, `dark` or `system`. */
  declare theme: string | null;
  /** `wood`, `steppe`, `river` or `dusk`. */
  declare colours: string | null;

  readonly #mount: Mount = new Mount(this);

  /** A copy of the game as it stands, or `null` while it loads and during a draft. */
  get current(): Game | null {
    return this.#mount.table?.game?.copy() ?? null;
  }

  /** Plays a move in UCI or SAN for whichever side is to move, or throws why it cannot be played. */
  play(move: string): void {
    const { table } = this.#mount;
    if (!table) throw new Error('the board has no game yet: wait for its event `khagan-start`');
    table.play(move);
  }

  /** Begins a new game. */
  restart(): void {
    this.#mount.restart();
  }

  /** @internal */
  connectedCallback(): void {
    // A property that was set before the element was defined hides the one that sets the attribute.
    for (const name of ATTRIBUTES.filter((one) => Object.hasOwn(this, one))) {
      const value = this[name];
      delete (this as Partial<KhaganBoard>)[name];
      this[name] = value;
    }
    this.#mount.connect();
  }

  /** @internal */
  disconnectedCallback(): void {
    this.#mount.disconnect();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before !== now) this.#mount.change(name);
  }
}

for (const name of ATTRIBUTES) {
  Object.defineProperty(KhaganBoard.prototype, name, {
    get(this: HTMLElement) {
      return this.getAttribute(name);
    },
    set(this: HTMLElement, value?: string | null) {
      if (value == null) this.removeAttribute(name);
      else this.setAttribute(name, value);
    },
  });
}

if (!customElements.get('khagan-board')) customElements.define('khagan-board', KhaganBoard);

declare global {
  interface HTMLElementTagNameMap {
    'khagan-board': KhaganBoard;
  }

  interface GlobalEventHandlersEventMap {
    'khagan-start': CustomEvent<BoardEvents['khagan-start']>;
    'khagan-move': CustomEvent<BoardEvents['khagan-move']>;
    'khagan-undo': CustomEvent<BoardEvents['khagan-undo']>;
    'khagan-end': CustomEvent<BoardEvents['khagan-end']>;
    'khagan-error': CustomEvent<BoardEvents['khagan-error']>;
  }
}
