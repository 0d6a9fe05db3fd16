import { useEffect, useState } from 'preact/hooks';
import type { Player } from '../generated/protocol';
import { get, path } from '../lib/api';

const TYPING_MS = 200;

/** Whose name is being typed, once the server has said. */
export function useOpponent(typed: string): Player | undefined {
  const name = typed.trim().toLowerCase();
  const [found, setFound] = useState<Player[]>([]);
  useEffect(() => {
    if (!/^[\w-]{2,20}$/.test(name)) return;
    const note = (player: Player | null) => player && setFound((before) => [player, ...before]);
    // Sending the form reports a server that is away.
    const timer = setTimeout(() => void get<Player | null>(path`/names/${name}`).then(note, () => {}), TYPING_MS);
    return () => clearTimeout(timer);
  }, [name]);
  return found.find((player) => player.name.toLowerCase() === name);
}
