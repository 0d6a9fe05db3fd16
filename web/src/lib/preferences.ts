import { effect, signal, type Signal } from '@preact/signals';

/** A value that this browser remembers. Where storage is withheld, it lasts as long as the tab. */
export function remembered<T>(name: string, initial: T): Signal<T> {
  const key = `khagan.${name}`;
  const value = signal(initial);
  const load = () => {
    try {
      const stored: unknown = JSON.parse(localStorage.getItem(key) ?? 'null');
      if (stored !== null && typeof stored === typeof initial) value.value = stored as T;
    } catch {
      // The initial value stands.
    }
  };
  load();
  addEventListener('storage', (event) => event.key === key && load());
  let isChoice = false;
  effect(() => {
    const text = JSON.stringify(value.value);
    try {
      // Nothing is stored until it changes, least of all by a board on someone else's site.
      if (isChoice) localStorage.setItem(key, text);
    } catch {
      // It is kept in memory alone.
    }
  });
  isChoice = true;
  return value;
}

export const theme = remembered<'system' | 'light' | 'dark'>('theme', 'system');
export const boardColour = remembered<'varied' | 'wood' | 'steppe' | 'river' | 'dusk'>('board', 'varied');
export const pieceSet = remembered<'khagan' | 'classic' | 'modern'>('pieces', 'khagan');
/** Whether a game whose pieces are characters shows them, or else pictures. */
export const charactersOn = remembered('characters', true);
/** Whether a game that has a notation of its own shows its moves in that. */
export const ownNotationOn = remembered('own-notation', false);
export const soundOn = remembered('sound', true);

export function showPreferences(): void {
  effect(() => {
    Object.assign(document.documentElement.dataset, { theme: theme.value, board: boardColour.value });
  });
}
