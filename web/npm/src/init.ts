import * as files from '../generated/files.js';
import * as addresses from './addresses.js';
import { compile, retried } from './host.js';
import { isStarted, start } from './module.js';

/** Fetches the referee, which a browser must wait for once. After a failure, call it again. Node.js has no need of it. */
export const init: () => Promise<void> = retried(async () => {
  if (!isStarted()) await start(await compile(addresses.play()));
});

/** @internal The module that reads encodings and PGN, which few pages need. */
export const loadReaders: () => Promise<unknown> = retried(async () =>
  files.default({ module_or_path: await compile(addresses.files()) }),
);
