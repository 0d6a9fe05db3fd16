import type { Ending, GameInfo, Note, Outcome, PieceView, PositionView, Side } from '../../src/generated/protocol.js';
import type * as play from '../generated/play.js';
import { integer, isWhite, pairs, settings, text } from './arguments.js';
import { KhaganError } from './errors.js';
import { memoryWords, parsed } from './module.js';
import { Pool } from './pool.js';
import { makeGame, moveTextsOf, rulesOf, type GameRecipe, type MoveTexts } from './recipes.js';
import { recipeOf, Variant, type Options } from './variant.js';

export type Result = '1-0' | '0-1' | '1/2-1/2';

export interface GameSettings {
  /** By default, the variant's start. */
  fen?: string | null;
  options?: Options | null;
}

export interface PlayedMove {
  uci: string;
  san: string;
  /** In the game's own notation, if it has one. */
  native?: string;
  side: Side;
}

const DEEPEST_PERFT = 100;
const pool = new Pool(2048);
const words = (line: string) => (line ? line.split(' ') : []);

/** Stands for a variant where a game is made from another. */
class Origin {
  readonly recipe: GameRecipe;
  readonly made: play.Game | undefined;

  constructor(recipe: GameRecipe, made?: play.Game) {
    this.recipe = recipe;
    this.made = made;
  }
}

/** A start, the moves since, and their referee. A move is text, in UCI or SAN. */
export class Game {
  readonly #recipe: GameRecipe;
  readonly #referee: () => play.Game;
  #texts: MoveTexts | undefined;
  /** The legal moves, if they have been asked for in this position. */
  #legal: string[] | undefined;

  constructor(variant: Variant | string, given: GameSettings = {}) {
    const origin = variant instanceof Origin ? variant : new Origin(startOf(variant, given));
    this.#recipe = origin.recipe;
    this.#referee = pool.hold(() => makeGame(origin.recipe), origin.made);
  }

  /** @internal */
  static from(recipe: GameRecipe, made?: play.Game): Game {
    return new Game(new Origin(recipe, made) as unknown as Variant);
  }

  /** @internal */
  get recipe(): GameRecipe {
    return { ...this.#recipe, moves: [...this.#recipe.moves] };
  }

  get variant(): Variant {
    return Variant.from(this.#recipe.rules);
  }

  /** Those that differ from their defaults. */
  get options(): Record<string, string> {
    return parsed(rulesOf(this.#recipe.rules).options());
  }

  get fen(): string {
    return this.#referee().fen();
  }

  get startFen(): string {
    return this.#referee().startFen();
  }

  /** The sides do not alternate in every game. */
  get turn(): Side {
    return this.#referee().whiteToMove() ? 'white' : 'black';
  }

  /** How many moves have been played. */
  get ply(): number {
    return this.#recipe.moves.length;
  }

  /** Whether the side to move is in check. */
  get inCheck(): boolean {
    return this.#referee().inCheck();
  }

  /** A 64-bit hash, which is equal for positions that count as a repetition. */
  get key(): bigint {
    return this.#referee().key();
  }

  /** Whether the rules hide a part of the board from the players just now. */
  get hasSecrets(): boolean {
    return this.#referee().hasSecrets();
  }

  /** The pieces by their squares. */
  get board(): Record<string, PieceView | undefined> {
    return Object.fromEntries(this.#boardView().pieces.map((piece) => [piece.square, piece]));
  }

  /** The letters of the pieces that each side holds off the board. */
  get hands(): Record<Side, string[]> {
    const [white, black] = this.#boardView().hands;
    return { white, black };
  }

  /** Sentences on what the last move changed, and on what is on offer now. */
  get news(): string[] {
    return this.#boardView().notes.map((note) => note.text);
  }

  /** The moves so far, in UCI. */
  get moves(): string[] {
    return this.history().map(({ uci }) => uci);
  }

  /** The moves so far, in SAN. */
  get sans(): string[] {
    return this.history().map(({ san }) => san);
  }

  /** Every position so far, from the first to the present one. */
  get fens(): string[] {
    return this.#referee().fens();
  }

  /** `null` while the game goes on. Draws need no claim. */
  get result(): Result | null {
    return (this.#referee().result() as Result | undefined) ?? null;
  }

  /** `null` in a draw, and while the game goes on. */
  get winner(): Side | null {
    return parsed<Outcome | null>(this.#referee().outcome())?.winner ?? null;
  }

  /** The rule that ended the game. */
  get ending(): Ending | null {
    return parsed<Outcome | null>(this.#referee().outcome())?.ending ?? null;
  }

  /** A sentence that says who won and why. */
  get verdict(): string | null {
    return this.#referee().verdict() ?? null;
  }

  /** In UCI. None once the game is over. */
  legalMoves(): string[] {
    return (this.#legal ??= this.#listLegal()).slice();
  }

  /** The same moves in the same order, in SAN. */
  legalSans(): string[] {
    return words(this.#referee().legalSans());
  }

  /** Plays a move, or throws a `KhaganError` that says why it cannot be played. */
  play(move: string): void {
    const index = this.#legal?.indexOf(move) ?? -1;
    if (index < 0) this.#referee().play(text('move', move));
    else this.#referee().playListed(index);
    this.#changed(false);
    this.#recipe.moves.push(move);
  }

  /** Takes back the last move, and gives its UCI. */
  undo(): string {
    const last = this.#referee().undo();
    if (last === undefined) throw new KhaganError({ code: 'move', message: 'there is no move to take back' });
    this.#changed(false);
    this.#recipe.moves.pop();
    return last;
  }

  /** Sets aside a draw that elsewhere waits for a claim, such as by repetition. The next move is judged anew. */
  playOn(): void {
    this.#referee().playOn();
    this.#changed(true);
  }

  /** The UCI of a legal move. */
  uci(move: string): string {
    return this.#referee().uci(text('move', move));
  }

  /** The SAN of a legal move. */
  san(move: string): string {
    return this.#referee().san(text('move', move));
  }

  /** Whether `play` would take it. */
  isLegal(move: string): boolean {
    return this.explain(move) === null;
  }

  /** Why a move is refused, or `null` if it is legal. */
  whyNot(move: string): string | null {
    return this.explain(move)?.text ?? null;
  }

  /** `whyNot`, with the squares and arrows that show it. */
  explain(move: string): Note | null {
    return parsed(this.#referee().explain(text('move', move)));
  }

  /** The moves so far, each with its side and in every notation. */
  history(): PlayedMove[] {
    return parsed(this.#referee().history());
  }

  /** A game that goes on by itself from here. */
  copy(): Game {
    const copy = this.at(this.ply);
    if (this.#recipe.playsOn) copy.playOn();
    return copy;
  }

  /** A copy as it stood after `ply` moves, or with a negative number so many moves ago. */
  at(ply: number): Game {
    const moves = this.#recipe.moves.slice(0, integer('ply', ply, -this.ply, this.ply));
    return Game.from({ ...this.#recipe, moves, playsOn: false }, this.#referee().at(moves.length));
  }

  /** All that it takes to draw the position, with the last move's news. Given a side, only what that side may see. */
  view(side?: Side): PositionView {
    return parsed(this.#referee().view(side === undefined ? undefined : isWhite(side)));
  }

  /** The variant's title, board and pieces, under this game's options. */
  info(): GameInfo {
    return parsed(rulesOf(this.#recipe.rules).info());
  }

  /** The squares on which a side could capture, pins aside. */
  attackedBy(side: Side): string[] {
    return this.#referee().attackedBy(isWhite(side));
  }

  /** Whether a side wins if the other runs out of time. */
  canWin(side: Side): boolean {
    return this.#referee().canWin(isWhite(side));
  }

  /** The number of ways to play `depth` more moves. Draws by repetition, counter or material are ignored. */
  perft(depth: number): number {
    return depth === 0 ? 1 : Object.values(this.divide(depth)).reduce((sum, count) => sum + count, 0);
  }

  /** `perft` below each move. */
  divide(depth: number): Record<string, number> {
    return Object.fromEntries(
      parsed<[string, number][]>(this.#referee().divide(integer('depth', depth, 0, DEEPEST_PERFT))),
    );
  }

  /** The game as PGN. The tag `Result` is for an end that the board does not show, such as a resignation. */
  pgn(tags: Record<string, string | number> = {}): string {
    return this.#referee().pgn(pairs('tags', tags));
  }

  #changed(playsOn: boolean): void {
    this.#legal = undefined;
    this.#recipe.playsOn = playsOn;
  }

  #boardView(): PositionView {
    return parsed(this.#referee().boardView());
  }

  #listLegal(): string[] {
    const [referee, texts] = [this.#referee(), (this.#texts ??= moveTextsOf(this.#recipe.rules))];
    const start = referee.list() >>> 2;
    let numbers = memoryWords();
    const legal = new Array<string>(numbers[start] ?? 0);
    for (let index = 0; index < legal.length; index++) {
      const number = numbers[start + 1 + index] ?? 0;
      let uci = texts[number];
      if (uci === undefined) {
        uci = texts[number] = referee.listedUci(index);
        numbers = memoryWords();
      }
      legal[index] = uci;
    }
    return legal;
  }
}

function startOf(variant: Variant | string, given: GameSettings): GameRecipe {
  const { fen = null, options = null } = settings(given, 'fen', 'options');
  return {
    rules: recipeOf(variant, options),
    fen: fen === null ? undefined : text('fen', fen),
    moves: [],
    playsOn: false,
  };
}
