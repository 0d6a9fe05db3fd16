import { signal } from '@preact/signals';
import type { GameInfo, GameRecord, PositionQuery, PositionView, Side } from '../generated/protocol';
import { post } from '../lib/api';
import { opposite } from '../lib/sides';
import { flatten, grow, lineThrough, movesTo, type Node } from './tree';

/** Positions are fetched this many plies around the one that is wanted, so that stepping need not wait. */
const AHEAD = 12;
const BEHIND = 8;

/** One game on the analysis board. Its tree is changed in place, inside `change`. */
export class Study {
  readonly root: Node;
  readonly current;
  private readonly changes = signal(0);
  private readonly firstTurn: Side;
  private readonly firstNumber: number;

  constructor(
    readonly game: GameInfo,
    readonly heading: GameRecord,
  ) {
    this.root = grow(heading.moves, heading.intro);
    this.current = signal(this.root);
    const [, turn, , , , number] = (heading.start.fen ?? '').split(' ');
    this.firstTurn = turn === 'b' ? 'black' : 'white';
    this.firstNumber = Number(number) || 1;
  }

  /** A component that reads this is drawn again after each change. */
  get version(): number {
    return this.changes.value;
  }

  change(edit: () => unknown): void {
    edit();
    this.changes.value++;
  }

  goTo(node: Node | undefined): void {
    if (node) this.change(() => (this.current.value = node));
  }

  get mainLine(): Node[] {
    return lineThrough(this.root);
  }

  record(): GameRecord {
    return { ...this.heading, intro: this.root.comment ?? '', moves: flatten(this.root) };
  }

  query(node: Node): PositionQuery {
    return { ...this.heading.start, moves: movesTo(node) };
  }

  /** Who makes the move that leads to this ply. */
  mover(ply: number): Side {
    return ply % 2 === 1 ? this.firstTurn : opposite(this.firstTurn);
  }

  moveNumber(ply: number): number {
    return this.firstNumber + Math.floor((ply - (this.firstTurn === 'white' ? 1 : 0)) / 2);
  }

  /** `12. Nf3` or `12… Nf6`. Inside a line, Black's move goes without its number. */
  label(ply: number, san: string, inLine = false): string {
    if (this.mover(ply) === 'white') return `${this.moveNumber(ply)}. ${san}`;
    return inLine ? san : `${this.moveNumber(ply)}… ${san}`;
  }

  /** Gives `node` its view, and its neighbours theirs. */
  async load(node: Node): Promise<void> {
    const line = lineThrough(node);
    const around = (behind: number, ahead: number) => line.slice(Math.max(0, node.ply - behind), node.ply + ahead + 1);
    const lacks = (other: Node) => !other.view && !other.loading;
    if (around(BEHIND / 4, AHEAD / 4).some(lacks)) {
      const wide = around(BEHIND, AHEAD);
      this.fetch(wide.slice(wide.findIndex(lacks), wide.findLastIndex(lacks) + 1));
    }
    if (!node.view) await node.loading;
  }

  private fetch(nodes: Node[]): void {
    const loading = post<PositionView[]>(`/position/line?last=${nodes.length}`, this.query(nodes.at(-1) ?? this.root))
      .then((views) => this.change(() => nodes.forEach((node, index) => (node.view ??= views[index]))))
      .finally(() => nodes.forEach((node) => delete node.loading));
    // Only whoever waits for one of these positions needs to hear of a failure.
    loading.catch(() => undefined);
    for (const node of nodes) node.loading = loading;
  }
}

export const tagOf = ({ tags }: GameRecord, name: string) =>
  tags.find(([other, value]) => other === name && !/^[?.]*$/.test(value))?.[1];
