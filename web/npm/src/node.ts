// The package in Node.js, where it is ready as soon as it is imported.
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { inspect } from 'node:util';
import { Worker } from 'node:worker_threads';
import * as addresses from './addresses.js';
import { Draft } from './draft.js';
import { Game } from './game.js';
import { host } from './host.js';
import { startAtOnce } from './module.js';

export * from './index.js';

startAtOnce(new WebAssembly.Module(readFileSync(addresses.play())));

// All that they hold is private, so `console.log` would show nothing.
Object.assign(Game.prototype, {
  [inspect.custom](this: Game) {
    return `<Game ${this.variant.id}, ply ${this.ply}${this.result ? `, ${this.result}` : ''}: ${this.fen}>`;
  },
});
Object.assign(Draft.prototype, {
  [inspect.custom](this: Draft) {
    return `<Draft ${this.variant.id}: ${this.fen}>`;
  },
});

host.read = (address) => readFile(address);

host.startThread = ({ onAnswer, onCrash }) => {
  // The program's own flags, such as --input-type, may not suit a worker.
  const worker = new Worker(new URL('node-worker.js', addresses.worker()), { execArgv: [] });
  worker.on('message', onAnswer).on('error', (error) => onCrash(error.message));
  worker.unref();
  return Promise.resolve({
    ask: (question) => worker.postMessage(question),
    setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  });
};
