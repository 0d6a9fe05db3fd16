import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium, type Browser, type BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { Server } from './server';
import { Visitor } from './visitor';

/** A name that the tests' browser maps to loopback. A page from it is no secure context. */
const CLUB_HOST = 'club.test';

/** The first five draw each window's own toolbar, which doubles a test's time. The flag replaces Playwright's list. */
const UNWANTED_FEATURES = [
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'InitialWebUI',
  'WebUIReloadButton',
  'SpareRendererForSitePerProcess',
  'HttpsUpgrades',
  'MediaRouter',
  'OptimizationHints',
  'PaintHolding',
  'Translate',
];

/** The page that is quickest to draw, for a visitor who needs only a session. */
export const ANYWHERE = '/credits';

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1366, height: 820 } };

function findChromium(): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.KHAGAN_CHROMIUM ?? paths.find(existsSync);
  if (!found) throw new Error('Chromium was not found. Install it, or set KHAGAN_CHROMIUM to its path.');
  return found;
}

/** KHAGAN_PAGE names a folder with a built page, such as `dist`, to test in place of the binary's own. */
async function pageAddress(server: Server) {
  const outDir = process.env.KHAGAN_PAGE;
  if (!outDir) return { address: server.address, close: () => Promise.resolve() };
  const { preview } = await import('vite');
  process.env.KHAGAN_SERVER = server.address;
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const front = await preview({
    root,
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0, allowedHosts: [CLUB_HOST] },
    logLevel: 'silent',
  });
  return { address: front.resolvedUrls?.local[0] ?? '', close: () => front.close() };
}

/**
 * Gives a file of tests a server and a browser. Each test's visitors leave when it ends, and it fails if any
 * of them met a console error, an uncaught exception or a request to another host.
 */
export function useSite(...flags: string[]) {
  const server = new Server(flags);
  const visitors: Visitor[] = [];
  let browser: Browser;
  let front: Awaited<ReturnType<typeof pageAddress>>;

  beforeAll(async () => {
    const args = [
      '--disable-gpu',
      `--disable-features=${UNWANTED_FEATURES.join()}`,
      `--host-resolver-rules=MAP ${CLUB_HOST} 127.0.0.1`,
    ];
    [browser] = await Promise.all([chromium.launch({ executablePath: findChromium(), args }), server.start()]);
    front = await pageAddress(server);
  });
  afterEach(async () => {
    const leaving = visitors.splice(0);
    const errors = leaving.flatMap((visitor) => visitor.errors);
    await Promise.all(leaving.map((visitor) => visitor.page.context().close()));
    expect(errors).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await front?.close();
    await server.remove();
  });

  /** A new person with a browser of their own, at `path`. */
  async function visit(path = '/', { plainHttp, ...device }: BrowserContextOptions & { plainHttp?: boolean } = {}) {
    const baseURL = plainHttp ? front.address.replace('127.0.0.1', CLUB_HOST) : front.address;
    const context = await browser.newContext({ ...DESKTOP, reducedMotion: 'reduce', baseURL, ...device });
    context.setDefaultTimeout(Number(process.env.KHAGAN_WAIT_MS ?? 30_000));
    const visitor = new Visitor(await context.newPage(), baseURL);
    visitors.push(visitor);
    await visitor.goto(path);
    return visitor;
  }

  return { server, visit };
}
