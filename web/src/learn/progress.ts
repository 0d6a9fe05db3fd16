import { remembered } from '../lib/preferences';

/** The tasks that this browser has solved, each as its game's id and its title. */
const solved = remembered<string[]>('solved-tasks', []);

export const isSolved = (game: string, task: string) => solved.value.includes(`${game} ${task}`);

export function markSolved(game: string, task: string): void {
  if (!isSolved(game, task)) solved.value = [...solved.value, `${game} ${task}`];
}
