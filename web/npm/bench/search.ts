// Zen in Chromium's worker, against `khagan bench`.
import { execFileSync } from 'node:child_process';
import type { Browser } from 'playwright-core';
import type * as Khagan from '../src/index.js';
import { pageWith, type StaticHost } from '../tests/harness/host';
import { benchPositions } from './positions';
import { heading, HOUSE_GAMES, median, ROUNDS, row } from './table';

const DEPTH = 13;

/** Runs in the page. */
async function search(zen: Khagan.Zen, games: Khagan.Game[], depth: number) {
  let [nodes, ms] = [0, 0];
  for (const game of games) {
    // The binary does not time the loading of its net and the making of its table either.
    await zen.analyse(game, { depth: 1 });
    zen.forget();
    const found = await zen.analyse(game, { depth });
    [nodes, ms] = [nodes + found.nodes, ms + found.ms];
  }
  return { nodes, rate: (nodes * 1000) / ms };
}

export async function measureSearch(browser: Browser, host: StaticHost, binary: string): Promise<void> {
  const script = `import * as khagan from '/node_modules/khagan/index.js';
    let zen;
    window.search = async (id) => {
      await khagan.init();
      const games = await (${benchPositions.toString()})(khagan, id);
      return (${search.toString()})((zen ??= new khagan.Zen()), games, ${DEPTH});
    };`;
  host.instead.set('/search.html', pageWith(`<script type="module">${script}</script>`));
  const page = await browser.newPage();
  await page.goto(`${host.address}/search.html`);
  heading('Nodes a second', 'Chromium', 'Native', 'Ratio');
  for (const id of [...HOUSE_GAMES, 'chess', 'shogi']) {
    const [ours, natives]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      const { nodes, rate } = await page.evaluate<Awaited<ReturnType<typeof search>>>(`search('${id}')`);
      const native = execFileSync(binary, ['bench', id, '--depth', `${DEPTH}`]).toString();
      const [, nativeNodes, nativeRate] = /^(\d+) nodes (\d+) nps$/m.exec(native) ?? [];
      if (nodes !== Number(nativeNodes)) throw new Error(`${id}: ${nodes} nodes, and the binary has ${nativeNodes}`);
      ours.push(rate);
      natives.push(Number(nativeRate));
    }
    row(id, median(ours), median(natives), `${(median(ours) / median(natives)).toFixed(2)}×`);
  }
  await page.close();
}
