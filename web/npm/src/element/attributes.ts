// Reads what the element's attributes ask for. A mistake in one is shown in place of the board.
import { IN_TURN } from '../../../src/board/colours';
import type { Side, ZenLevel } from '../../../src/generated/protocol';
import { SIDES } from '../../../src/lib/sides';
import { download, notLoaded } from '../host.js';
import { init } from '../init.js';
import { Variant } from '../variant.js';
import { nameOf } from '../zen.js';

/** A change to one of these begins a new game. */
export const OF_THE_GAME = ['game', 'src', 'options', 'fen', 'moves', 'limit'] as const;
export const ATTRIBUTES = [...OF_THE_GAME, 'opponent', 'side', 'theme', 'colours'] as const;

export type Attributes = (name: (typeof ATTRIBUTES)[number]) => string | undefined;

export interface Setup {
  variant: Variant;
  options: Record<string, string>;
  fen: string | undefined;
  moves: string[];
  limit: number | undefined;
}

export interface Seats {
  /** The side of the person at the board. */
  side: Side;
  /** Without one, that person moves both sides. */
  opponent: ZenLevel | undefined;
}

const words = (text = '') => text.split(/\s+/).filter(Boolean);
const mistake = (name: string, value: string, expected: string) =>
  new Error(`the attribute \`${name}\` is \`${value}\`: expected ${expected}`);

function oneOf<T extends string>(read: Attributes, name: 'side' | 'theme' | 'colours', choices: readonly T[]) {
  const value = read(name);
  const choice = choices.find((one) => one === value?.toLowerCase());
  if (value !== undefined && !choice) throw mistake(name, value, choices.join(' or '));
  return choice;
}

async function readFile(address: URL, file: Uint8Array, id: string | undefined): Promise<Variant> {
  const stem = /([^/]*?)(\.toml)?$/.exec(address.pathname)?.[1]?.replace(/(%..|[^\w.+-])+/g, '-');
  return Variant.read(id ?? (stem || 'game'), file).catch((cause) => {
    throw notLoaded(address, cause);
  });
}

export async function readSetup(read: Attributes): Promise<Setup> {
  const [id, src, limit] = [read('game'), read('src'), read('limit')];
  const address = src === undefined ? undefined : new URL(src, document.baseURI);
  const [file] = await Promise.all([address && download(address), init()]);
  if (!file && id === undefined) throw new Error('<khagan-board> needs the attribute `game` or `src`');
  if (limit !== undefined && !/^\d{1,4}$/.test(limit)) throw mistake('limit', limit, 'a whole number');
  const options = words(read('options')).map((option): [string, string] => {
    const [, key, value] = /^([^=]+)=(.*)$/.exec(option) ?? [];
    if (!key || !value) throw mistake('options', option, 'KEY=VALUE');
    return [key, value];
  });
  return {
    variant: address && file ? await readFile(address, file, id) : new Variant(id ?? ''),
    options: Object.fromEntries(options),
    fen: read('fen'),
    moves: words(read('moves')?.replace(/(^|\s)\d+(\.+|…)/g, ' ')),
    limit: limit === undefined ? undefined : Number(limit),
  };
}

export function readSeats(read: Attributes): Seats {
  const level = read('opponent') ?? 'none';
  const opponent = level.toLowerCase() === 'none' ? undefined : nameOf(level);
  return { side: oneOf(read, 'side', SIDES) ?? 'white', opponent };
}

export const readLook = (read: Attributes) => ({
  theme: oneOf(read, 'theme', ['light', 'dark', 'system']),
  board: oneOf(read, 'colours', IN_TURN),
});
