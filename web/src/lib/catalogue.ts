import { signal } from '@preact/signals';
import type { GameInfo } from '../generated/protocol';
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
export const gameTitle = (id: string) => findGame(id)?.title ?? id;

/** One game, under a choice of options. */
export function loadGame(id: string, options: Record<string, string> = {}): Promise<GameInfo> {
  return get<GameInfo>(`${path`/games/${id}`}?${new URLSearchParams(options)}`);
}
