import type { Browser, BrowserContextOptions } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { launchChromium } from './chromium';
import { CLUB_HOST, openFront, type Front } from './front';
import { Server } from './server';
import { Visitor } from './visitor';

/** The page that is quickest to draw, for a visitor who needs only a session. */
export const ANYWHERE = '/credits';

/** How long a step waits for the page. */
export const WAIT_MS = Number(process.env.KHAGAN_WAIT_MS ?? 30_000);

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1366, height: 820 } };

/**
 * Gives a file of tests a server and a browser. Each test's visitors leave when it ends, and it fails if any
 * of them met a console error, an uncaught exception or a request to another host.
 */
export function useSite(...flags: string[]) {
  const server = new Server(flags);
  const visitors: Visitor[] = [];
  let browser: Browser;
  let front: Front;

  beforeAll(async () => {
    const launching = launchChromium(`--host-resolver-rules=MAP ${CLUB_HOST} 127.0.0.1`);
    [browser] = await Promise.all([launching, server.start()]);
    front = await openFront(server);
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
    context.setDefaultTimeout(WAIT_MS);
    const visitor = new Visitor(await context.newPage(), baseURL);
    visitors.push(visitor);
    await visitor.goto(path);
    return visitor;
  }

  return { server, visit };
}
