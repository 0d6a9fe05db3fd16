import type { NewTable } from '../../src/generated/protocol';
import type { Visitor } from './visitor';

/** Seats `white` and `black` at a new table, by its link. */
export async function seat(white: Visitor, black: Visitor, table: Partial<NewTable> & { game: string }): Promise<void> {
  await white.openTable({ opponent: { kind: 'friend' }, side: 'white', ...table });
  await black.goto(white.path);
  await black.button(/^Play as /).click();
  await sitDown(white, black);
}

/** Waits for each player's board, and puts the first game's rules away. */
export async function sitDown(...players: Visitor[]): Promise<void> {
  for (const player of players) {
    await player.page.locator('.board').waitFor();
    await player.dismissRules();
  }
}

/** Plays the moves by turns, `first` first. */
export async function alternate(first: Visitor, second: Visitor, moves: string): Promise<void> {
  for (const [index, move] of moves.split(' ').entries()) await (index % 2 ? second : first).play(move);
}
