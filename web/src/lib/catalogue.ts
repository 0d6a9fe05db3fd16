import { signal } from '@preact/signals';
import type { GameInfo, Settings } from '../generated/protocol';
import { get, path } from './api';

/** The server's games, featured ones first. Empty until `loadGames` has answered. */
export const games = signal<GameInfo[]>([]);

let loading: Promise<GameInfo[]> | undefined;

export function loadGames(): Promise<GameInfo[]> {
  loading ??= get<GameInfo[]>('/games').then(
    (list) => (games.value = list),
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

export const findGame = (id: string) => games.value.find((game) => game.id === id);
/** Whether it is a game that a player made in the workshop. */
export const isDesign = (id: string) => id.startsWith('~');
export const gameTitle = (id: string) => findGame(id)?.title ?? (isDesign(id) ? 'Workshop games' : id);
export const tableTitle = ({ game, title }: Settings) => title ?? gameTitle(game);

/** One game, under a choice of options. */
export function loadGame(id: string, options: Record<string, string> = {}): Promise<GameInfo> {
  return get<GameInfo>(`${path`/games/${id}`}?${new URLSearchParams(options)}`);
}
