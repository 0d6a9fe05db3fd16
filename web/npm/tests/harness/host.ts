import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves a folder's files on loopback, to any origin, as a CDN does. */
export async function staticHost(folder: string) {
  /** Sent in place of the files at these paths. A number is a status. */
  const instead = new Map<string, string | number>([['/favicon.ico', 204]]);
  const sent: { path: string; body: Buffer }[] = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '', 'http://host').pathname;
    const answer = (body: Buffer | string | number) => {
      response.setHeader('access-control-allow-origin', '*');
      if (typeof body === 'number') return void response.writeHead(body).end();
      sent.push({ path, body: Buffer.from(body) });
      response.setHeader('content-type', TYPES[extname(path)] ?? 'application/octet-stream').end(body);
    };
    const other = instead.get(path);
    if (other === undefined) readFile(join(folder, path)).then(answer, () => answer(404));
    else answer(other);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { address, instead, sent, close: () => server.close().closeAllConnections() };
}

export type StaticHost = Awaited<ReturnType<typeof staticHost>>;

export const pageWith = (body: string) =>
  `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>A club</title>
  <main><h1>A club</h1>${body}</main>`;
