// The WebAssembly of the referee and Zen.
import * as play from '../generated/play.js';

let compiled: WebAssembly.Module | undefined;
let memory: WebAssembly.Memory | undefined;
let words = new Uint32Array();

/** A browser's main thread may not do this with a large module, and uses `start`. */
export function startAtOnce(module: WebAssembly.Module): void {
  ({ memory } = play.initSync({ module }));
  compiled = module;
}

export async function start(module: WebAssembly.Module): Promise<void> {
  ({ memory } = await play.default({ module_or_path: module }));
  compiled = module;
}

export const isStarted = () => compiled !== undefined;

export function compiledModule(): WebAssembly.Module {
  if (!compiled) throw new Error('Khagan is not loaded: in a browser, `await init()` first');
  return compiled;
}

/** Its memory as 32-bit words. A view of it is emptied when it grows. */
export function memoryWords(): Uint32Array {
  if (words.length === 0 && memory) words = new Uint32Array(memory.buffer);
  return words;
}

export const parsed = <T>(json: string) => JSON.parse(json) as T;
