import type { Side, ZenLevel } from '../../src/generated/protocol.js';
import { levelName } from '../generated/play.js';
import * as addresses from './addresses.js';
import { bytes, flag, integer, isWhite, milliseconds, optionalFunction, seedOr, settings, wrong } from './arguments.js';
import { Draft, type Army } from './draft.js';
import { KhaganError } from './errors.js';
import { Game } from './game.js';
import { download, notLoaded } from './host.js';
import { rulesFor, type Bounds, type Job, type Net } from './messages.js';
import { compiledModule, parsed } from './module.js';
import { rulesOf, type RulesRecipe } from './recipes.js';
import { Thinker, unless } from './thinker.js';
import type { FileContents } from './variant.js';

/** From `calm`, or 1, to `master`, or 8. */
export type Level = ZenLevel | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8;

/** From the weakest to the strongest. */
export const LEVELS: readonly ZenLevel[] = ['calm', 'casual', 'steady', 'keen', 'sharp', 'strong', 'expert', 'master'];

export interface ZenSettings {
  /** Makes what Zen leaves to chance repeatable, in searches that no time limits. */
  seed?: number;
  /** The size of its table of positions, in megabytes. By default 16. */
  hashMb?: number;
  /** A file from `khagan train`, or `false` for no net. By default, the built-in one for each game's rules. */
  net?: FileContents | false;
}

/** A search ends at the first limit that it meets. With none, it takes a second and a half at most. */
export interface Limits {
  /** `Infinity` thinks until it is stopped. */
  ms?: number;
  /** In plies. */
  depth?: number;
  nodes?: number;
  /** What is left on the mover's clock, for Zen to share out. */
  clockMs?: number;
  incrementMs?: number;
}

export interface Abortable {
  /** Gives the request up: its promise is then rejected with the signal's reason. */
  signal?: AbortSignal;
}

export interface Choosing extends Abortable {
  /** In place of Zen's own. */
  level?: Level;
}

export interface Analysing extends Limits, Abortable {
  /** How many of the best moves to give. By default 1. */
  lines?: number;
  /** Hears of each depth as it is finished. */
  progress?: (analysis: Analysis) => void;
  /** Analysis sees the whole board, so while squares are hidden it needs this. */
  seeAll?: boolean;
}

/** A move, with the best play that follows it. It has one of the two scores, which are for the side to move. */
export interface Line {
  centipawns: number | null;
  /** A forced win in this many moves, by any of the game's rules. Negative for a loss. */
  mate: number | null;
  /** The points to expect, from 0 to 1. */
  expectation: number;
  /** In UCI. */
  moves: string[];
  sans: string[];
}

export interface Analysis {
  depth: number;
  nodes: number;
  ms: number;
  /** In UCI. */
  bestMove: string;
  /** The best first. */
  lines: [Line, ...Line[]];
}

const LIMITS = ['ms', 'depth', 'nodes', 'clockMs', 'incrementMs'] as const;
const CHOOSING = ['level', 'signal'] as const;

/** The computer opponent. It thinks in a worker, about one request after another, each as it stood when it was made. */
export class Zen {
  readonly level: ZenLevel;
  readonly #hashMb: number;
  readonly #ownNet: FileContents | false | undefined;
  readonly #thinker = new Thinker();
  readonly #requests = new Set<{ abort: AbortController; hurry: AbortController }>();
  #queue: Promise<unknown> = Promise.resolve();
  #net: Net | undefined;
  #seed: number;
  #afresh = false;

  constructor(level: Level = 'master', given: ZenSettings = {}) {
    const { seed, hashMb = 16, net } = settings(given, 'seed', 'hashMb', 'net');
    this.level = nameOf(level);
    this.#seed = seedOr(seed);
    this.#hashMb = integer('hashMb', hashMb, 1, 1024);
    this.#ownNet = net;
  }

  /** Zen's move in UCI, which it does not play. It does without whatever the rules hide from a player. */
  async choose(game: Game, given: Choosing & Limits = {}): Promise<string> {
    const { level, signal } = settings(given, ...CHOOSING, ...LIMITS);
    const job: Job = { do: 'choose', ...searchOf(game, given), ...this.#manner(level) };
    return analysisOf(await this.#ask(job, signal)).bestMove;
  }

  /** The best lines, at full strength. */
  async analyse(game: Game, given: Analysing = {}): Promise<Analysis> {
    const { lines = 1, progress, seeAll, signal } = settings(given, 'lines', 'progress', 'seeAll', 'signal', ...LIMITS);
    const job: Job = { do: 'analyse', ...searchOf(game, given), lines: integer('lines', lines, 1, 0xffff) };
    optionalFunction('progress', progress);
    if (!flag('seeAll', seeAll ?? false) && game.hasSecrets)
      throw new TypeError('analysis would see the hidden squares: pass `seeAll: true`, or use choose()');
    return analysisOf(await this.#ask(job, signal, progress && ((report) => progress(analysisOf(report)))));
  }

  /** An army for `Draft.setArmy`. Zen does not look at the other side's picks. */
  async chooseArmy(draft: Draft, side: Side, given: Choosing = {}): Promise<Army> {
    return parsed(await this.#draft('army', draft, side, given));
  }

  /** Squares for `Draft.setSupers`, once both armies stand. */
  async chooseSupers(draft: Draft, side: Side, given: Choosing = {}): Promise<string[]> {
    return parsed(await this.#draft('supers', draft, side, given));
  }

  /** Forgets what earlier searches found. */
  forget(): void {
    this.#queue = this.#queue.then(() => (this.#afresh = true));
  }

  /** Has each search that has been asked for answer with the best that it has found so far. */
  stop(): void {
    for (const { hurry } of this.#requests) hurry.abort();
  }

  /** Gives up all requests and frees the worker's memory. An idle Zen keeps no program from exiting. */
  close(): void {
    for (const { abort } of this.#requests) abort.abort();
    this.#thinker.end();
  }

  #draft(what: 'army' | 'supers', draft: Draft, side: Side, given: Choosing): Promise<string> {
    if (!(draft instanceof Draft)) throw wrong('draft', draft, 'a Draft');
    const { level, signal } = settings(given, ...CHOOSING);
    return this.#ask({ do: what, draft: draft.recipe, white: isWhite(side), ...this.#manner(level) }, signal);
  }

  #manner(level: Level = this.level) {
    return { level: nameOf(level), seed: this.#seed++ };
  }

  async #ask(job: Job, signal?: AbortSignal, onReport: (json: string) => void = () => {}): Promise<string> {
    if (signal != null && typeof signal.throwIfAborted !== 'function') throw wrong('signal', signal, 'an AbortSignal');
    signal?.throwIfAborted();
    const request = { abort: new AbortController(), hurry: new AbortController() };
    const [abort, hurry] = [request.abort.signal, request.hurry.signal];
    const onAbort = () => request.abort.abort(signal?.reason);
    signal?.addEventListener('abort', onAbort);
    this.#requests.add(request);
    const answer = this.#queue.then(async () => {
      abort.throwIfAborted();
      const net = await unless(abort, this.#netFor(rulesFor(job)));
      const question = { module: compiledModule(), hashMb: this.#hashMb, net, afresh: this.#afresh, job };
      this.#afresh = false;
      return this.#thinker.ask(question, { abort, hurry, onReport });
    });
    this.#queue = answer.catch(() => {});
    try {
      return await unless(abort, answer);
    } finally {
      signal?.removeEventListener('abort', onAbort);
      this.#requests.delete(request);
    }
  }

  async #netFor(rules: RulesRecipe): Promise<Net | undefined> {
    if (this.#ownNet === false) return undefined;
    if (this.#ownNet !== undefined)
      return (this.#net ??= { name: 'own', isOwn: true, file: await bytes('net', this.#ownNet) });
    const hashes = rulesOf(rules).hashes();
    const address = hashes.flatMap((hash) => addresses.nets[hash] ?? [])[0]?.();
    if (!address) return undefined;
    if (this.#net?.name !== address.href)
      this.#net = { name: address.href, isOwn: false, file: await fetchNet(address) };
    return this.#net;
  }
}

/** The package's nets are deflated, as few hosts compress a file of an unknown type. */
async function fetchNet(address: URL): Promise<Uint8Array> {
  const inflated = new Blob([await download(address)]).stream().pipeThrough(new DecompressionStream('deflate'));
  try {
    return new Uint8Array(await new Response(inflated).arrayBuffer());
  } catch {
    throw notLoaded(address, 'it is damaged, or another file was sent in its place');
  }
}

/** @internal `calm` for `Calm` or 1. */
export function nameOf(level: Level | (string & {})): ZenLevel {
  if (typeof level !== 'string' && typeof level !== 'number') throw wrong('level', level, 'a name or a number');
  compiledModule();
  return levelName(String(level)) as ZenLevel;
}

function analysisOf(json: string): Analysis {
  const analysis = parsed<Omit<Analysis, 'bestMove' | 'lines'> & { lines: Line[] }>(json);
  const [best, ...others] = analysis.lines;
  const bestMove = best?.moves[0];
  if (!best || !bestMove) throw new KhaganError({ code: 'move', message: 'there is no legal move' });
  return { ...analysis, bestMove, lines: [best, ...others] };
}

function searchOf(game: Game, { ms, depth, nodes, clockMs, incrementMs }: Limits) {
  if (!(game instanceof Game)) throw wrong('game', game, 'a Game');
  // The rules refuse any move, with the sentence that says how the game ended.
  if (game.result) game.uci('');
  if (incrementMs !== undefined && clockMs === undefined) throw new TypeError('incrementMs needs clockMs');
  const bounds: Bounds = [
    ms === undefined ? ms : milliseconds('ms', ms),
    depth === undefined ? depth : integer('depth', depth, 1, 1000),
    nodes === undefined ? nodes : integer('nodes', nodes, 1),
    clockMs === undefined ? clockMs : milliseconds('clockMs', clockMs),
    milliseconds('incrementMs', incrementMs ?? 0),
  ];
  return { game: game.recipe, bounds };
}
