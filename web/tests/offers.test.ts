// An offer or a challenge is seen by whoever must answer it, and its fate by whoever made it.
import { expect, test } from 'vitest';
import type { Created } from '../src/generated/protocol';
import { alternate, seat } from './harness/pair';
import { ANYWHERE, useSite } from './harness/site';
import type { Visitor } from './harness/visitor';

const site = useSite();

const toLobby = ({ page }: Visitor) => page.getByRole('link', { name: 'Lobby' }).click();
const myGames = ({ page }: Visitor) => page.getByRole('region', { name: 'Your games' });

test('offers wait in “Your games”, and their maker is told of a refusal wherever they are', async () => {
  const [ada, bo] = await Promise.all([site.visit(ANYWHERE), site.visit(ANYWHERE)]);
  await bo.signUp('Bo');
  await seat(ada, bo, { game: 'chess' });
  await alternate(ada, bo, 'e2e4 e7e5');
  const table = ada.path;

  await toLobby(bo);
  await myGames(bo).getByText('Move 2').waitFor();
  await ada.button('Draw').click();
  await ada.button('Offer a draw?').click();
  await bo.page.getByRole('banner').getByRole('link', { name: 'Your turn' }).waitFor();
  await myGames(bo).getByText('Draw offered').click();
  await bo.button('Decline').click();
  await ada.sees('Bo declined your offer of a draw.');

  await ada.play('g1f3');
  await ada.button('Take back').click();
  await ada.sees('You have asked');
  await toLobby(ada);
  await myGames(ada).waitFor();
  await bo.play('b8c6');
  await ada.sees('Bo declined your take-back in Chess.');

  await bo.button('Resign').click();
  await bo.button('Resign the game?').click();
  await ada.sees('Chess against Bo: White wins: Black resigned.');
  await toLobby(bo);
  await ada.goto(table);
  await ada.button('Rematch').click();
  await myGames(bo).getByText('Rematch offered').click();
  await toLobby(ada);
  await myGames(ada).getByText('Waiting for an answer').waitFor();
  await bo.button('Decline').click();
  await ada.sees('Bo declined your offer of a rematch in Chess.');

  // This one is answered while its maker is not on the site at all.
  await ada.call('/tables', { game: 'horde', clock: 'none', opponent: { kind: 'named', name: 'Bo' } });
  await myGames(ada).getByText('Waiting for Bo').waitFor();
  await ada.page.goto('about:blank');
  await bo.button('1 challenge').click();
  await bo.button('Decline').click();
  await bo.button('1 challenge').waitFor({ state: 'detached' });
  await ada.goto(ANYWHERE);
  await ada.sees('Horde against Bo: The challenge was declined.');
});

test('of two rated games that began at 1000, the second to be won ends at 1010', async () => {
  const [winner, loser] = await Promise.all([site.visit(ANYWHERE), site.visit(ANYWHERE)]);
  await Promise.all([winner.signUp('Winner'), loser.signUp('Loser')]);
  const tables = [];
  for (let count = 0; count < 2; count++) {
    const table = { game: 'chess', clock: 'none', side: 'white', opponent: { kind: 'friend' } };
    const { id } = await winner.call<Created>('/tables', table);
    const command = (who: Visitor, body: object) => who.call<{ table: { step: number } }>(`/tables/${id}`, body);
    const joined = await command(loser, { t: 'join' });
    const moved = await command(winner, { t: 'move', uci: 'e2e4', after: joined.table.step });
    await command(loser, { t: 'move', uci: 'e7e5', after: moved.table.step });
    tables.push(id);
  }
  for (const id of tables) await loser.call(`/tables/${id}`, { t: 'resign' });
  for (const [index, id] of tables.entries()) {
    await winner.goto(`/t/${id}`);
    await winner.sees(`Your rating: ${1005 + 5 * index} +5`);
    const seatWords = await winner.page.locator('.seat[data-side=white]').innerText();
    expect(seatWords).toMatch(new RegExp(`Winner\\s+${1000 + 5 * index}\\s+\\+5`));
  }
});
