import { PgnReader } from '../generated/files.js';
import { bytes, optionalFunction, settings } from './arguments.js';
import { KhaganError } from './errors.js';
import { Game, type Result } from './game.js';
import { init, loadReaders } from './init.js';
import { parsed } from './module.js';
import { recipeOf, sourcesOf, type FileContents, type Variant } from './variant.js';

/** Moves that follow each other. */
export interface Variation {
  /** The comment before its first move. */
  intro: string;
  steps: Step[];
}

/** A move with what was said about it. */
export interface Step {
  /** In UCI, where a null move is 0000. */
  move: string;
  san: string;
  /** Numeric annotation glyphs: 1 is `!`, 2 is `?`, and so on. */
  nags: number[];
  comment: string;
  /** What the mover's clock showed afterwards. */
  clockMs: number | null;
  /** What might have been played instead. */
  variations: Variation[];
}

/** One game of a PGN file. Its `steps` are the main line. */
export interface PgnRecord extends Variation {
  /** The game at the end of its main line. */
  game: Game;
  /** Without `Result`, `Variant`, `Options`, `FEN` and `SetUp`, which `result` and `game` hold. */
  tags: Record<string, string | undefined>;
  result: Result | null;
  /** The whole record as tidy PGN. */
  pgn: string;
}

export interface PgnSettings {
  /** The games from files that the PGN may name. */
  variants?: readonly Variant[];
  /** Hears of each game that cannot be read, and reading goes on. Without it, the first one is thrown. */
  onError?: (error: KhaganError) => void;
}

interface Read extends Omit<PgnRecord, 'game' | 'tags'> {
  variant: string;
  options: Record<string, string>;
  fen: string;
  tags: [string, string][];
}

/** The games of a PGN text or file, one at a time. */
export async function* readPgn(pgn: string | FileContents, given: PgnSettings = {}): AsyncGenerator<PgnRecord, void> {
  const { variants = [], onError } = settings(given, 'variants', 'onError');
  optionalFunction('onError', onError);
  const file = typeof pgn === 'string' ? new TextEncoder().encode(pgn) : await bytes('pgn', pgn);
  await Promise.all([init(), loadReaders()]);
  const reader = new PgnReader(file, sourcesOf(variants));

  function next(): string | undefined {
    for (;;) {
      try {
        return reader.read();
      } catch (error) {
        if (!onError || !(error instanceof KhaganError) || error.code !== 'pgn') throw error;
        onError(error);
      }
    }
  }

  try {
    for (let json = next(); json !== undefined; json = next()) {
      const { variant, options, fen, tags, ...record } = parsed<Read>(json);
      const rules = recipeOf(variants.findLast(({ id }) => id === variant) ?? variant, options);
      const game = Game.from({ rules, fen, moves: record.steps.map(({ move }) => move), playsOn: false });
      const firsts = tags.filter(([name], index) => index === tags.findIndex(([other]) => other === name));
      yield { game, tags: Object.fromEntries(firsts), ...record };
    }
  } finally {
    reader.free();
  }
}
