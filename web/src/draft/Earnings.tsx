import { Coins } from 'lucide';
import { path } from '../lib/api';
import { Icon } from '../ui/Icon';

export const pawnpointWords = (count: number) => `${count} pawnpoint${count === 1 ? '' : 's'}`;

/** What a game at a collection table has paid. */
export function Earnings({ game, earned }: { game: string; earned: number }) {
  return (
    <p>
      <Icon of={Coins} /> You earned <b>{pawnpointWords(earned)}</b>.{' '}
      <a href={path`/armoury/${game}`}>Go to the armoury</a>
    </p>
  );
}
