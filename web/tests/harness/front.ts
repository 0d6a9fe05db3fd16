import { fileURLToPath } from 'node:url';
import type { Server } from './server';

/** A name that Chromium is told to map to loopback. A page from it is no secure context. */
export const CLUB_HOST = 'club.test';

/** Where a browser finds the page. */
export interface Front {
  address: string;
  close: () => Promise<void>;
}

/** KHAGAN_PAGE names a folder with a built page, such as `dist`, to test in place of the binary's own. */
export async function openFront(server: Server): Promise<Front> {
  const outDir = process.env.KHAGAN_PAGE;
  if (!outDir) return { address: server.address, close: () => Promise.resolve() };
  const { preview } = await import('vite');
  process.env.KHAGAN_SERVER = server.address;
  const root = fileURLToPath(new URL('../..', import.meta.url));
  // The page is held to the same content policy as when the binary serves it.
  const policy = (await fetch(`${server.address}/site/games/chess`)).headers.get('content-security-policy') ?? '';
  const front = await preview({
    root,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, allowedHosts: [CLUB_HOST], headers: { 'content-security-policy': policy } },
    logLevel: 'silent',
  });
  return { address: front.resolvedUrls?.local[0] ?? '', close: () => front.close() };
}
