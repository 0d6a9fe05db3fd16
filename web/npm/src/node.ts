// The package in Node.js, where it is ready as soon as it is imported.
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Worker } from 'node:worker_threads';
import * as addresses from './addresses.js';
import { host } from './host.js';
import { startAtOnce } from './module.js';

export * from './index.js';

startAtOnce(new WebAssembly.Module(readFileSync(addresses.play())));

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
