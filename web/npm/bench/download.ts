// All that a new visitor's browser fetches for a board, until Zen has moved.
import { brotliCompressSync, gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { pageWith, type StaticHost } from '../tests/harness/host';
import { heading, HOUSE_GAMES, row } from './table';

export async function measureDownloads(browser: Browser, host: StaticHost): Promise<void> {
  heading('Download in kB', 'Files', 'Plain', 'gzip', 'Brotli');
  for (const id of HOUSE_GAMES) {
    const board = `<khagan-board game="${id}" opponent="master" side="black"></khagan-board>`;
    host.instead.set(
      '/board.html',
      pageWith(`<script type="module" src="/node_modules/khagan/element.js"></script>${board}`),
    );
    host.sent.length = 0;
    const page = await browser.newPage();
    await page.goto(`${host.address}/board.html`);
    const [ready, moved] = [page.getByRole('button', { name: 'Ready' }), page.locator('.move-list button')];
    for (;;) {
      await ready.or(moved).waitFor();
      if (await moved.isVisible()) break;
      await ready.click();
    }
    await page.waitForLoadState('networkidle');
    await page.close();
    const kilobytes = (pack: (body: Buffer) => Buffer) =>
      host.sent.reduce((sum, { body }) => sum + pack(body).length, 0) / 1000;
    row(
      id,
      host.sent.length,
      kilobytes((body) => body),
      kilobytes(gzipSync),
      kilobytes(brotliCompressSync),
    );
  }
}
