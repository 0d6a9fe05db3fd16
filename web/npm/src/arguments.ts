// The WebAssembly trusts the types of its arguments, and plain JavaScript may pass anything.
import type { Side } from '../../src/generated/protocol.js';

function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 60));
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? 'an array' : 'an object';
}

export const wrong = (name: string, value: unknown, expected: string) =>
  new TypeError(`${name} is ${shown(value)}: expected ${expected}`);

export function text(name: string, value: unknown): string {
  if (typeof value !== 'string') throw wrong(name, value, 'a string');
  return value;
}

export function integer(name: string, value: unknown, least: number, most = Number.MAX_SAFE_INTEGER): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  throw wrong(name, value, `a whole number ${range}`);
}

export function milliseconds(name: string, value: unknown): number {
  if (typeof value !== 'number' || !(value >= 0)) throw wrong(name, value, 'a number of milliseconds');
  return value;
}

export function flag(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw wrong(name, value, 'true or false');
  return value;
}

export function optionalFunction(name: string, value: unknown): void {
  if (value != null && typeof value !== 'function') throw wrong(name, value, 'a function');
}

export function isWhite(side: Side): boolean {
  if (side !== 'white' && side !== 'black') throw wrong('side', side, '"white" or "black"');
  return side === 'white';
}

export function list<T>(name: string, value: readonly T[]): readonly T[] {
  if (!Array.isArray(value)) throw wrong(name, value, 'an array');
  return value as readonly T[];
}

function entries(name: string, value: unknown): [string, unknown][] {
  if (typeof value !== 'object' || !value || Symbol.iterator in value) throw wrong(name, value, 'a plain object');
  return Object.entries(value);
}

/** Keys and values in turn. A number counts as its text. */
export const pairs = (name: string, value: unknown): string[] =>
  entries(name, value).flatMap(([key, one]) => [key, typeof one === 'number' ? `${one}` : text(`${name}.${key}`, one)]);

/** Refuses a misspelt setting, which would otherwise do nothing. */
export function settings<T extends object>(given: T, ...known: (keyof T & string)[]): T {
  const stray = entries('the last argument', given).find(([key]) => !(known as string[]).includes(key));
  if (stray) throw new TypeError(`unknown setting \`${stray[0]}\`: expected one of ${known.join(', ')}`);
  return given;
}

export const seedOr = (seed: number | undefined) =>
  seed === undefined ? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) : integer('seed', seed, 0);

export async function bytes(name: string, file: unknown): Promise<Uint8Array> {
  if (file instanceof Blob) return new Uint8Array(await file.arrayBuffer());
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  throw wrong(name, file, 'a Uint8Array, an ArrayBuffer or a Blob');
}
