export const HOUSE_GAMES = ['t3rminator-horde', 'horde-riot', 'orda-mirror', 'illogichess'];
export const ROUNDS = 3;

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export function row(...cells: (string | number)[]): void {
  const texts = cells.map((cell) => (typeof cell === 'number' ? Math.round(cell).toLocaleString('en') : cell));
  console.info(`| ${texts.join(' | ')} |`);
}

export function heading(...titles: string[]): void {
  console.info();
  row(...titles);
  console.info(`|${'---|'.repeat(titles.length)}`);
}
