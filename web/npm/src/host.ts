// What differs between a browser and Node.js. These are a browser's ways, and `node.ts` replaces them.
import { messageOf } from '../../src/lib/api.js';
import * as addresses from './addresses.js';
import { KhaganError } from './errors.js';
import type { Answer, Question } from './messages.js';

export interface Thread {
  ask(question: Question): void;
  /** Whether a program must wait for it before it exits. */
  setBusy(busy: boolean): void;
  end(): void;
}

export interface Hearing {
  onAnswer: (answer: Answer) => void;
  onCrash: (reason: string) => void;
}

let workerCopy: string | undefined;

/** A worker's script must have its page's origin, which one from a CDN does not. */
async function workerAddress(): Promise<URL | string> {
  const address = addresses.worker();
  if (address.origin === location.origin) return address;
  workerCopy ??= URL.createObjectURL(new Blob([await download(address)], { type: 'text/javascript' }));
  return workerCopy;
}

export const host = {
  async read(address: URL): Promise<Uint8Array<ArrayBuffer>> {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },

  async startThread({ onAnswer, onCrash }: Hearing): Promise<Thread> {
    const worker = new Worker(await workerAddress(), { name: 'Zen' });
    worker.onmessage = ({ data }: MessageEvent<Answer>) => onAnswer(data);
    worker.onerror = (event) => {
      event.preventDefault();
      workerCopy = undefined;
      onCrash(event.message ?? `${addresses.worker().href} did not load, or the page’s content policy forbids it`);
    };
    return { ask: (question) => worker.postMessage(question), setBusy: () => {}, end: () => worker.terminate() };
  },
};

export const notLoaded = (address: URL, cause: unknown) =>
  new KhaganError({ code: 'download', message: `cannot load ${address.href}: ${messageOf(cause)}` }, { cause });

export const download = (address: URL) =>
  host.read(address).catch((cause) => {
    throw notLoaded(address, cause);
  });

/** Runs `load` until it has succeeded once. */
export function retried<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error) => {
      loading = undefined;
      throw error;
    }));
}

export async function compile(address: URL): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await download(address)).catch((cause) => {
    throw notLoaded(address, cause);
  });
}
