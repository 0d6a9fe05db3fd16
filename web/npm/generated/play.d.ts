// Generated from crates/wasm by
// KHAGAN_UPDATE_TYPES=1 scripts/build-npm dev
/* tslint:disable */

export class Draft {
    free(): void;
    [Symbol.dispose](): void;
    armyView(white: boolean): string;
    extras(): string;
    fen(): string;
    limit(): number | undefined;
    constructor(rules: Rules, limit?: number | null);
    options(): string;
    /**
     * Both armies, without their Supers.
     */
    pieces(): string;
    price(white: boolean): number;
    setArmy(white: boolean, army: string[]): void;
    setSupers(white: boolean, squares: string[]): void;
    supersView(white: boolean): string;
}

export class Game {
    free(): void;
    [Symbol.dispose](): void;
    at(ply: number): Game;
    attackedBy(white: boolean): string[];
    /**
     * A view without the legal moves, which are most of its cost.
     */
    boardView(): string;
    canWin(white: boolean): boolean;
    divide(depth: number): string;
    explain(text: string): string;
    fen(): string;
    fens(): string[];
    hasSecrets(): boolean;
    history(): string;
    inCheck(): boolean;
    key(): bigint;
    /**
     * With a space between them, as one text crosses far sooner than many.
     */
    legalSans(): string;
    /**
     * Where in memory the count of legal moves stands, with their numbers after it. A text takes
     * longer to cross than a move to play, so the caller keeps each number's UCI.
     */
    list(): number;
    listedUci(index: number): string;
    constructor(rules: Rules, fen?: string | null);
    outcome(): string;
    pgn(tags: string[]): string;
    /**
     * Plays the legal move at this place of their list.
     */
    playListed(index: number): void;
    playOn(): void;
    play(text: string): void;
    /**
     * Plays a move that has been played before, here or in a record.
     */
    replay(text: string): void;
    result(): string | undefined;
    san(text: string): string;
    startFen(): string;
    uci(text: string): string;
    undo(): string | undefined;
    verdict(): string | undefined;
    /**
     * As White or Black may see it, or else the whole of it.
     */
    view(white?: boolean | null): string;
    whiteToMove(): boolean;
}

export class Limits {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * `ms` may be infinite.
     */
    constructor(ms: number | null | undefined, depth: number | null | undefined, nodes: number | null | undefined, clock_ms: number | null | undefined, increment_ms: number);
}

export class Rules {
    free(): void;
    [Symbol.dispose](): void;
    drawStart(seed: number): string | undefined;
    guide(): string;
    /**
     * What a net may have been learned for, the best fit first.
     */
    hashes(): string[];
    info(): string;
    /**
     * Each move's number is below this.
     */
    moveCount(): number;
    /**
     * Of a built-in game, or of what `checkVariant` gave.
     */
    constructor(id: string, source: string | null | undefined, options: string[]);
    options(): string;
    source(): string;
}

export class Zen {
    free(): void;
    [Symbol.dispose](): void;
    analyse(game: Game, limits: Limits, lines: number, listener: { report(analysis: string): void }): string;
    /**
     * As at a table, the weakest level fields an army of any sort.
     */
    army(draft: Draft, white: boolean, level: string, seed: number): string;
    /**
     * Fails unless its net can judge these rules.
     */
    checkNet(rules: Rules): void;
    choose(game: Game, level: string, limits: Limits, seed: number, listener: { report(analysis: string): void }): string;
    forget(): void;
    constructor(hash_mb: number, net?: Uint8Array | number[] | null);
    supers(draft: Draft, white: boolean, seed: number): string;
}

export function builtInIds(): string[];

/**
 * Checks a variant file, and gives it back as one that extends nothing.
 */
export function checkVariant(id: string, text: string, sources: string[]): string;

/**
 * The name of a level that is given in any case, or as its number.
 */
export function levelName(level: string): string;

/**
 * Without it, a bug would be reported as "unreachable".
 */
export function report_panics(): void;


export interface Started {
  memory: WebAssembly.Memory;
}

export function initSync(given: { module: WebAssembly.Module }): Started;

export default function init(given: { module_or_path: WebAssembly.Module }): Promise<Started>;
