import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import type { Created, TableState } from '../src/generated/protocol';
import { PHONE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

const fen = (visitor: Visitor) => visitor.page.locator('.board').getAttribute('data-fen');
const shows = (visitor: Visitor, part: string) => expect.poll(() => fen(visitor)).toContain(part);
const current = (visitor: Visitor) => visitor.page.locator('.move-tree [aria-current=true]').innerText();

/** Types each move, and waits for the board to follow. */
async function type(visitor: Visitor, moves: string) {
  for (const move of moves.split(' ')) {
    const before = await fen(visitor);
    await visitor.page.getByLabel('Type a move').fill(move);
    await visitor.page.keyboard.press('Enter');
    await expect.poll(() => fen(visitor)).not.toBe(before);
  }
  await visitor.page.getByLabel('Type a move').blur();
}

test('variations are made by keyboard, judged by Zen, and outlive a reload and a link', async () => {
  const visitor = await site.visit('/analysis?game=chess');
  const { page } = visitor;
  await type(visitor, 'f3 e5 e4');
  await page.keyboard.press('ArrowLeft');
  await shows(visitor, 'PPPPP1PP');
  await type(visitor, 'g4');
  await visitor.sees('Black wins in 1');
  expect(await visitor.arrows()).toContain('d8h4');
  await page.getByLabel('Comment').fill('<b>Oh no</b>');
  await visitor.button('Blunder').click();
  await expect.poll(() => current(visitor)).toBe('2. g4??');
  await visitor.inspect('analysis');

  await page.keyboard.press('ArrowUp');
  await expect.poll(() => current(visitor)).toBe('e4');
  await page.keyboard.press('Delete');
  await visitor.button('Undo the deletion').click();
  await shows(visitor, '/4P3/');
  await page.keyboard.press('ArrowDown');
  await visitor.button('Promote').click();
  await page.keyboard.press('p');
  await visitor.sees('Black has won');

  await page.waitForURL(/moves=f2f3,e7e5,g2g4,d8h4/);
  const mate = await fen(visitor);
  await page.reload();
  await visitor.button('Share').click();
  const pgn = () => page.getByRole('textbox', { name: 'PGN' }).inputValue();
  await expect.poll(pgn).toContain('2. g4 $4 { <b>Oh no</b> } (2. e4) 2... Qh4# 0-1');
  await visitor.inspect('share');
  const friend = await site.visit(page.url().replace(/^.*(?=\/analysis)/, ''));
  expect(await fen(friend)).toBe(mate);
});

test('a file of games opens with its notes and clocks, names the wrong one, and is saved again', async () => {
  const visitor = await site.visit('/analysis');
  const { page } = visitor;
  const games = [
    '[White "Müller"]\n[Black "Zoë"]\n[Result "1-0"]\n\n1. e4! {Best by test [%clk 0:04:58]} (1. d4 d5 (1... f5)) e5 1-0',
    '[Event "Wrong"]\n\n1. e5 *',
    '[Variant "Horde"]\n\n1. e5 *',
  ];
  await visitor.button('Open PGN').click();
  const buffer = Buffer.from(games.join('\n\n'), 'latin1');
  await page.getByLabel('Or choose a PGN file').setInputFiles({ name: 'club.pgn', mimeType: 'text/plain', buffer });
  await visitor.sees('game 2, line 9');
  await visitor.inspect('import');
  await visitor.button('Open the 2 games that could be read').click();
  await visitor.sees('Best by test');
  await page.keyboard.press('ArrowRight');
  await visitor.sees('4:58');
  await visitor.sees('Müller');
  await page.getByLabel('Games in this file').selectOption('1');
  await shows(visitor, '1PP2PP1');

  await visitor.button('Share').click();
  const [download] = await Promise.all([page.waitForEvent('download'), visitor.button('Download all 2 games').click()]);
  const saved = readFileSync(await download.path(), 'utf8');
  expect(saved).toContain('1. e4 $1 { [%clk 0:04:58] Best by test } (1. d4 d5 (1... f5)) 1... e5 1-0');
  expect(saved).toContain('[Variant "Horde"]');
});

test('the editor sets powers, locks and Supers, and a game starts from there', async () => {
  const visitor = await site.visit('/editor?game=t3rminator-horde', PHONE);
  visitor.expectErrors(/400.*\/site\/position/);
  const { page } = visitor;
  await visitor.button('Clear').click();
  await visitor.button('Horde T3rminator').click();
  await visitor.click('c3');
  await visitor.sees('This can’t be played yet');
  await visitor.choose('Rook');
  await page.getByRole('switch', { name: 'Locked' }).check();
  await visitor.button('Black King').click();
  await visitor.click('h8');
  await visitor.button('Choose').click();
  await visitor.click('c3', 'c4', 'c4');
  await visitor.inspect('editor');
  await visitor.button('Analyse').click();
  await page.waitForURL(/analysis/);
  await page.getByLabel('Type a move').waitFor();
  expect(await fen(visitor)).toBe('7k/8/8/8/2T5/8/8/8 w - - 0 1 power=R!');

  await visitor.goto('/editor?game=horde-riot');
  await visitor.click('b8');
  await page.getByRole('switch', { name: /Holds its Super/ }).check();
  await visitor.button('Play from here').click();
  await visitor.button('Play').click();
  await page.waitForURL(/\/t\//);
  expect((await visitor.table()).position.fen).toContain('supers=b8');
});

test('a game is not analysed while it is on, and is then reviewed and tried again', async () => {
  const [white, black] = await Promise.all([site.visit('/credits'), site.visit('/credits')]);
  const { page } = black;
  const terms = { game: 'chess', clock: '15+10', side: 'white', opponent: { kind: 'friend' } };
  const { id } = await white.call<Created>('/tables', terms);
  let state = await black.call<Required<TableState>>(`/tables/${id}`, { t: 'join' });
  const play = async (moves: string) => {
    for (const uci of moves.split(' ')) {
      const mover = state.position.turn === 'white' ? white : black;
      state = await mover.call(`/tables/${id}`, { t: 'move', uci, after: state.table.step });
    }
  };
  await play('e4 e5 Bc4 Nc6 Qh5');
  black.expectErrors(/403.*\/site\/analysis/);
  await black.goto(`/analysis?game=chess&fen=${state.position.fen}`);
  await black.sees('a game that you are playing');
  expect(await black.arrows()).toEqual([]);
  await play('Nf6 Qxf7');

  await black.goto(`/t/${id}`);
  await page.getByRole('link', { name: 'Review' }).click();
  const blunder = page.getByRole('list', { name: 'Mistakes' }).getByRole('listitem').filter({ hasText: '3… Nf6??' });
  expect(await blunder.innerText()).toMatch(/Turning point\s+Blunder\. Now: White wins in 1\./);
  await black.button('Show all the better moves').click();
  await page.getByRole('slider', { name: /Evaluation graph/ }).focus();
  for (let ply = 0; ply < 6; ply++) await page.keyboard.press('ArrowRight');
  await expect.poll(() => black.line()).toMatch(/was better than Nf6/);
  await black.inspect('review');

  await blunder.getByRole('button', { name: /Try it again/ }).click();
  await black.sees('Find a better move');
  await black.click('a7', 'a6');
  await black.sees('White replies Qxf7#');
  await black.inspect('retry');
  await black.click('g7', 'g6');
  await black.sees(/Yes! g6|Good! g6/);
  await black.button('Back to the review').click();
  expect(await current(black)).toBe('3… g6');

  await page.goto(`/@/${state.table.players[1]?.name}`);
  expect(await page.getByRole('link', { name: 'Review' }).getAttribute('href')).toBe(`/review/${id}`);
});
