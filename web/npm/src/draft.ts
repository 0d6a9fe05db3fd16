import type { ArmyView, ExtraView, GameInfo, PieceView, Side, SupersView } from '../../src/generated/protocol.js';
import type * as play from '../generated/play.js';
import { integer, isWhite, list, pairs, settings, text } from './arguments.js';
import { Game } from './game.js';
import { parsed } from './module.js';
import { Pool } from './pool.js';
import { applyPick, makeDraft, rulesOf, type DraftRecipe, type Pick } from './recipes.js';
import { recipeOf, Variant, type Options } from './variant.js';

/** Squares and their letters. The empty text is an empty square. */
export type Army = Record<string, string>;

export interface DraftSettings {
  /** The most that an army may cost. By default, the variant's own limit. */
  limit?: number | null;
  options?: Options | null;
}

const pool = new Pool(256);

/** Both sides' armies and Supers before a game. It begins with the default armies, and is always legal. */
export class Draft {
  readonly #recipe: DraftRecipe;
  readonly #referee: () => play.Draft;

  constructor(variant: Variant | string, given: DraftSettings = {}) {
    const { limit = null, options = null } = settings(given, 'limit', 'options');
    const most = limit === null ? undefined : integer('limit', limit, 0, 0xffff);
    this.#recipe = { rules: recipeOf(variant, options), limit: most, picks: [] };
    this.#referee = pool.hold(() => makeDraft(this.#recipe));
  }

  /** @internal */
  get recipe(): DraftRecipe {
    return { ...this.#recipe, picks: [...this.#recipe.picks] };
  }

  get variant(): Variant {
    return Variant.from(this.#recipe.rules);
  }

  /** The sides, in the order in which they best choose: what one spends may decide how many squares the other has. */
  get order(): Side[] {
    const priced = parsed<GameInfo>(rulesOf(this.#recipe.rules).info()).draft?.priced ?? [];
    return priced.includes('black') && !priced.includes('white') ? ['black', 'white'] : ['white', 'black'];
  }

  /** The most that a side may spend, in a game with prices. */
  get limit(): number | null {
    return this.#referee().limit() ?? null;
  }

  /** The start that the present choices give. */
  get fen(): string {
    return this.#referee().fen();
  }

  /** What a side has spent of the limit. */
  price(side: Side): number {
    return this.#referee().price(isWhite(side));
  }

  /** Every square that a side may draft now. */
  army(side: Side): Army {
    return this.armyView(side).army;
  }

  /** What may be put on each square, while the others stay as they are. */
  choices(side: Side): Record<string, string[]> {
    const slots = this.armyView(side).areas.flatMap((area) => area.slots);
    return Object.fromEntries(slots.map(({ square, choices }) => [square, choices]));
  }

  /** Replaces a side's army, and takes all Supers back. A square that is left out holds its default. */
  setArmy(side: Side, army: Army): void {
    this.#pick({ white: isWhite(side), army: pairs('army', army) });
  }

  /** The squares of a side's pieces that have a Super. */
  supers(side: Side): string[] {
    return this.supersView(side).given;
  }

  /** Gives Supers to a side's pieces on these squares, and to no others. */
  setSupers(side: Side, squares: readonly string[]): void {
    this.#pick({ white: isWhite(side), supers: list('squares', squares).map((square) => text('a square', square)) });
  }

  /** A side's army, with its limits and what may go on each square. */
  armyView(side: Side): ArmyView {
    return parsed(this.#referee().armyView(isWhite(side)));
  }

  /** A side's Supers, and where more may go. */
  supersView(side: Side): SupersView {
    return parsed(this.#referee().supersView(isWhite(side)));
  }

  /** The squares that a side has only against a strong enemy. */
  extras(): ExtraView[] {
    return parsed(this.#referee().extras());
  }

  /** Both armies, without their Supers. */
  pieces(): PieceView[] {
    return parsed(this.#referee().pieces());
  }

  /** A new game between these armies. */
  start(): Game {
    const rules = { ...this.#recipe.rules, options: pairs('options', parsed(this.#referee().options())) };
    return Game.from({ rules, fen: this.fen, moves: [], playsOn: false });
  }

  #pick(pick: Pick): void {
    applyPick(this.#referee(), pick);
    this.#recipe.picks.push(pick);
  }
}
