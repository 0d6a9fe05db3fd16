import type { GameInfo, Guide } from '../../src/generated/protocol.js';
import { decode } from '../generated/files.js';
import { builtInIds, checkVariant } from '../generated/play.js';
import { bytes, list, pairs, seedOr, settings, text, wrong } from './arguments.js';
import { init, loadReaders } from './init.js';
import { compiledModule, parsed } from './module.js';
import { rulesOf, type RulesRecipe } from './recipes.js';

/** A choice among those that a variant offers, such as `{ chess960: 'on' }`. */
export type Options = Record<string, string | number>;

/** A file as it was saved, in any usual encoding. */
export type FileContents = Uint8Array | ArrayBuffer | Blob;

/** The ids of the built-in games. */
export function variants(): string[] {
  compiledModule();
  return builtInIds();
}

/** The rules of a game: a built-in one, or one from a file. Where a variant is asked for, a built-in id will do. */
export class Variant {
  /** Its name in `new Game` and in PGN. */
  readonly id: string;
  /** @internal None for a built-in game. */
  readonly ownSource: string | undefined;

  /** A built-in game. */
  constructor(id: string) {
    this.id = text('id', id);
    rulesOf(recipeOf(id, null));
  }

  /** @internal */
  static from({ id, source }: Pick<RulesRecipe, 'id' | 'source'>): Variant {
    return Object.assign(Object.create(Variant.prototype) as Variant, { id, ownSource: source });
  }

  /** Reads the text of a variant file, which may extend a built-in game or one of `known`. */
  static parse(id: string, toml: string, known: readonly Variant[] = []): Variant {
    compiledModule();
    if (!/^[\p{L}\p{N}_.+-]+$/u.test(text('id', id))) throw wrong('id', id, 'letters, digits, - and _');
    const lines = text('toml', toml)
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n');
    return Variant.from({ id, source: checkVariant(id, lines, sourcesOf(known)) });
  }

  /** Like `parse`, from the file's bytes. */
  static async read(id: string, file: FileContents, known: readonly Variant[] = []): Promise<Variant> {
    const [toml] = await Promise.all([textOf(await bytes('file', file)), init()]);
    return Variant.parse(id, toml, known);
  }

  /** Its name for people. */
  get title(): string {
    return this.info().title;
  }

  /** The game as one file that extends nothing. */
  get source(): string {
    return rulesOf(recipeOf(this, null)).source();
  }

  /** The FEN of a start that is drawn by lot, as in Chess960, or `null` in a game that has none. */
  drawStart(given: { seed?: number; options?: Options | null } = {}): string | null {
    const { seed, options = null } = settings(given, 'seed', 'options');
    return rulesOf(recipeOf(this, options)).drawStart(seedOr(seed)) ?? null;
  }

  /** Its title, board, pieces, options and start. */
  info(options: Options = {}): GameInfo {
    return parsed(rulesOf(recipeOf(this, options)).info());
  }

  /** Its rules in words, with examples and a lesson. */
  guide(): Guide {
    return parsed(rulesOf(recipeOf(this, {})).guide());
  }
}

async function textOf(file: Uint8Array): Promise<string> {
  try {
    // The decoder would give the same, and is a large download.
    return new TextDecoder('utf-8', { fatal: true }).decode(file);
  } catch {
    await loadReaders();
    return decode(file);
  }
}

/** @internal */
export function recipeOf(variant: Variant | string, options: Options | null): RulesRecipe {
  if (typeof variant !== 'string' && !(variant instanceof Variant))
    throw wrong('variant', variant, 'an id or a Variant');
  const [id, source] = typeof variant === 'string' ? [variant] : [variant.id, variant.ownSource];
  return { id, source, options: pairs('options', options ?? {}) };
}

/** @internal Ids and sources in turn. */
export function sourcesOf(variants: readonly Variant[]): string[] {
  const recipes = list('variants', variants).map((variant) => recipeOf(variant, {}));
  return recipes.flatMap(({ id, source }) => (source === undefined ? [] : [id, source]));
}
