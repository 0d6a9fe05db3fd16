// An element's shadow root, and its life in a page.
import '../../../src/styles/tokens.css';
import '../../../src/styles/base.css';
import '../../../src/styles/controls.css';
import { signal } from '@preact/signals';
import { render } from 'preact';
import { messageOf } from '../../../src/lib/api';
import { KeyScope } from '../../../src/lib/hooks';
import { allowSoundAfterGesture } from '../../../src/lib/sound';
import { guardTaps } from '../../../src/lib/taps';
import { OF_THE_GAME, readLook, readSeats, readSetup, type Attributes } from './attributes';
import type { Emit } from './events';
import './pictures';
import { styles } from './styles.js';
import { Table } from './table';
import { inUse, View, type Shown } from './View';
import '../../../src/table/table.css';
import './element.css';

const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

const div = (className: string) => Object.assign(document.createElement('div'), { className });

/** The page takes a key in the element's fields for one outside any field, and so for a shortcut of its own. */
function keepTyping(event: KeyboardEvent): void {
  const isTyping = !['Escape', 'Tab'].includes(event.key) && !event.ctrlKey && !event.metaKey;
  if (isTyping && event.target instanceof HTMLInputElement) event.stopPropagation();
}

export class Mount {
  readonly #element: HTMLElement;
  readonly #root = div('khagan');
  readonly #shown = signal<Shown>({});
  /** The attributes ask for another game than the table's. */
  #isStale = true;
  /** Counts the updates, so that only the newest is carried out. */
  #updates = 0;

  constructor(element: HTMLElement) {
    this.#element = element;
    const [shadow, frame, root] = [element.attachShadow({ mode: 'open' }), div('frame'), this.#root];
    shadow.adoptedStyleSheets = [sheet];
    shadow.appendChild(frame).append(root);
    root.tabIndex = -1;
    // A click on the board takes no focus, but the keys must be this board's from then on.
    root.addEventListener('pointerdown', () => shadow.activeElement ?? root.focus({ preventScroll: true }), true);
    root.addEventListener('focusin', () => (inUse.value = root));
    for (const type of ['keydown', 'keypress', 'keyup'] as const) root.addEventListener(type, keepTyping);
    allowSoundAfterGesture(root);
    guardTaps(root);
  }

  get table(): Table | undefined {
    return this.#isStale ? undefined : this.#shown.peek().table;
  }

  connect(): void {
    render(
      <KeyScope.Provider value={this.#root}>
        <View shown={this.#shown} root={this.#root} retry={() => this.restart()} />
      </KeyScope.Provider>,
      this.#root,
    );
    void this.#update();
  }

  /** The game stays, as the element may only be on its way to another place. */
  disconnect(): void {
    this.#updates++;
    this.#shown.peek().table?.setAwake(false);
    if (inUse.peek() === this.#root) inUse.value = undefined;
    render(null, this.#root);
  }

  change(attribute: string): void {
    this.#isStale ||= OF_THE_GAME.some((name) => name === attribute);
    void this.#update();
  }

  restart(): void {
    if (this.table && !this.#shown.peek().error) return this.table.restart();
    this.#isStale = true;
    this.#shown.value = { ...this.#shown.peek(), error: undefined };
    void this.#update();
  }

  readonly #read: Attributes = (name) => this.#element.getAttribute(name)?.trim() || undefined;

  readonly #emit: Emit = (name, detail) =>
    this.#element.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));

  async #update(): Promise<void> {
    const update = ++this.#updates;
    // Attributes that are set together are read together.
    await Promise.resolve();
    if (update !== this.#updates || !this.#element.isConnected) return;
    let { table } = this.#shown.peek();
    try {
      Object.assign(this.#root.dataset, { theme: 'system', board: 'wood' });
      for (const [name, value] of Object.entries(readLook(this.#read))) if (value) this.#root.dataset[name] = value;
      const isNew = this.#isStale || !table;
      if (this.#isStale || !table) {
        table?.setAwake(false);
        this.#shown.value = {};
        const setup = await readSetup(this.#read);
        if (update !== this.#updates) return;
        table = new Table(setup, readSeats(this.#read), this.#emit);
        this.#isStale = false;
      }
      table.reseat(readSeats(this.#read));
      this.#shown.value = { table };
      table.setAwake(true);
      if (isNew) table.announceStart();
    } catch (cause) {
      if (update !== this.#updates) return;
      table?.setAwake(false);
      this.#shown.value = { table, error: messageOf(cause) };
      this.#emit('khagan-error', { message: messageOf(cause) });
    }
  }
}
