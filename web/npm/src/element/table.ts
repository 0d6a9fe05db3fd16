// One element's games: the draft, whose turn it is, and Zen's part in both. It draws nothing.
import { signal } from '@preact/signals';
import type { GameInfo, Side } from '../../../src/generated/protocol';
import { messageOf } from '../../../src/lib/api';
import { SIDES } from '../../../src/lib/sides';
import { Draft } from '../draft.js';
import { Game } from '../game.js';
import { Zen } from '../zen.js';
import type { Seats, Setup } from './attributes';
import type { Emit } from './events';

/** A reply that came sooner would be missed. */
const SHORTEST_REPLY_MS = 500;

export interface Choice {
  stage: 'armies' | 'supers';
  side: Side;
}

/** `choices` are those that remain, the present one first. */
export type Phase = { draft: Draft; choices: [Choice, ...Choice[]] } | { game: Game };

export class Table {
  readonly info: GameInfo;
  readonly zen = new Zen();
  /** Replaced at each change, also of what it holds. */
  readonly phase;
  readonly seats;
  /** Counts the games. */
  readonly round = signal(0);
  /** Why Zen has not moved. */
  readonly failure = signal<string>();
  readonly setup: Setup;
  readonly #emit: Emit;
  #thinking: AbortController | undefined;
  #isAwake = false;

  constructor(setup: Setup, seats: Seats, emit: Emit) {
    this.setup = setup;
    this.#emit = emit;
    this.info = setup.variant.info(setup.options);
    this.seats = signal(seats);
    this.phase = signal(this.#firstPhase());
  }

  get game(): Game | undefined {
    const phase = this.phase.peek();
    return 'game' in phase ? phase.game : undefined;
  }

  isZen(side: Side): boolean {
    const seats = this.seats.value;
    return !!seats.opponent && side !== seats.side;
  }

  /** Zen plays only while the element is in a page. */
  setAwake(awake: boolean): void {
    if (awake === this.#isAwake) return;
    this.#isAwake = awake;
    this.goOn();
    if (!awake) this.zen.close();
  }

  reseat(seats: Seats): void {
    const before = this.seats.peek();
    if (before.side === seats.side && before.opponent === seats.opponent) return;
    this.seats.value = seats;
    this.goOn();
  }

  announceStart(): void {
    if (this.game) this.#emit('khagan-start', { fen: this.game.fen });
  }

  restart(): void {
    this.round.value++;
    this.#enter(this.#firstPhase());
    this.announceStart();
  }

  play(move: string, byZen = false): void {
    const { game } = this;
    if (!game) throw new Error('no move can be played during the draft');
    const played = { uci: game.uci(move), san: game.san(move), side: game.turn, byZen };
    game.play(move);
    // A listener may change the game.
    const { fen, result, ending, verdict } = game;
    this.#enter({ game });
    this.#emit('khagan-move', { ...played, fen });
    if (result && ending && verdict) this.#emit('khagan-end', { result, ending, verdict });
  }

  /** Takes back the last move that was not Zen's, and all since. */
  takeBack(): void {
    const { game } = this;
    const ply = game?.history().findLastIndex(({ side }) => !this.isZen(side)) ?? -1;
    if (!game || ply < 0) return;
    const earlier = game.at(ply);
    this.#enter({ game: earlier });
    this.#emit('khagan-undo', { ply, fen: earlier.fen });
  }

  /** Shows a change to the draft. */
  redraw(): void {
    this.phase.value = { ...this.phase.peek() };
  }

  /** Ends a choice of the draft, unless that has ended already. */
  confirm(choice: Choice): void {
    const phase = this.phase.peek();
    if (!('draft' in phase) || phase.choices[0] !== choice) return;
    const { draft, choices } = phase;
    const isOpen = ({ stage, side }: Choice) => stage === 'armies' || draft.supersView(side).holders.length > 0;
    const [next, ...later] = choices.slice(1).filter((one, _, all) => all[0]?.stage === 'armies' || isOpen(one));
    this.#enter(next ? { draft, choices: [next, ...later] } : { game: draft.start() });
    this.announceStart();
  }

  /** Has Zen do its part, if it has one now. */
  goOn(): void {
    this.#thinking?.abort();
    this.failure.value = undefined;
    const phase = this.phase.peek();
    const side = 'game' in phase ? !phase.game.result && phase.game.turn : phase.choices[0].side;
    if (!this.#isAwake || !side || !this.isZen(side)) return;
    const { signal } = (this.#thinking = new AbortController());
    this.#askZen(phase, signal).catch((error) => {
      if (signal.aborted) return;
      this.failure.value = messageOf(error);
      this.#emit('khagan-error', { message: messageOf(error) });
    });
  }

  async #askZen(phase: Phase, signal: AbortSignal): Promise<void> {
    const asked = { level: this.seats.peek().opponent, signal };
    if ('game' in phase) {
      const pause = new Promise((resolve) => setTimeout(resolve, SHORTEST_REPLY_MS));
      const [move] = await Promise.all([this.zen.choose(phase.game, asked), pause]);
      if (!signal.aborted) this.play(move, true);
      return;
    }
    const { draft, choices } = phase;
    const { stage, side } = choices[0];
    if (stage === 'armies') draft.setArmy(side, await this.zen.chooseArmy(draft, side, asked));
    else draft.setSupers(side, await this.zen.chooseSupers(draft, side, asked));
    this.confirm(choices[0]);
  }

  #enter(phase: Phase): void {
    this.phase.value = phase;
    this.goOn();
  }

  #firstPhase(): Phase {
    const { variant, options, fen, moves, limit } = this.setup;
    const terms = this.info.draft;
    // A limit for a game that has no draft is refused here.
    const draft = terms || limit !== undefined ? new Draft(variant, { options, limit }) : undefined;
    const isSetUp = fen !== undefined || moves.length > 0;
    const armies = draft?.order.filter((side) => terms?.sides.includes(side)) ?? [];
    const [first, ...later] = [
      ...armies.map((side): Choice => ({ stage: 'armies', side })),
      ...(terms?.supersSeconds ? SIDES : []).map((side): Choice => ({ stage: 'supers', side })),
    ];
    if (draft && first && !isSetUp) return { draft, choices: [first, ...later] };
    const game = new Game(variant, { options, fen: isSetUp ? (fen ?? draft?.fen) : variant.drawStart({ options }) });
    for (const move of moves) game.play(move);
    return { game };
  }
}
