// Armies as the page handles them. What is allowed comes from the server's views.
import { kindOf, pieceName } from '../board/model';
import type { ArmyView, DraftSettings, GameInfo, PieceView, Side } from '../generated/protocol';
import { path } from '../lib/api';

/** Squares and their letters. The empty text is an empty square. */
export type Army = Record<string, string>;

export const slotsOf = (view: ArmyView) => view.areas.flatMap((area) => area.slots);

export const piecesOf = (army: Army, side: Side): PieceView[] =>
  Object.entries(army).flatMap(([square, letter]) => (letter ? { square, side, letter } : []));

export type Terms = Pick<DraftSettings, 'limit' | 'collection'>;

/** The route of a game's armoury, for a table with these terms. */
export function armouryPath(game: string, action = '', terms: Partial<DraftSettings> = {}): string {
  const query = new URLSearchParams({ collection: String(terms.collection ?? false) });
  if (typeof terms.limit === 'number') query.set('limit', String(terms.limit));
  return `${path`/armoury/${game}`}${action && `/${action}`}?${query}`;
}

export const wordsOf = (text: string) => text.split(/[\s,]+/).filter(Boolean);

/** Reads picks such as `Wa4 Qd8 -h8`. */
export function readPicks(text: string): Army {
  const read = (word: string): [string, string] => {
    const [, letter, square] = /^(\+?[a-z]|-)([a-z]\d+)$/i.exec(word) ?? [];
    if (!letter || !square) throw new Error(`“${word}” is no pick. Type a letter and a square, or - and a square.`);
    return [square.toLowerCase(), letter === '-' ? '' : letter.toUpperCase()];
  };
  return Object.fromEntries(wordsOf(text).map(read));
}

/** What has changed in an army, for a screen reader. */
export function describeChange(game: GameInfo, before: ArmyView, after: ArmyView): string {
  const earlier = (square: string, fallback: string) => before.army[square] ?? fallback;
  const changed = slotsOf(after).filter((slot) => slot.letter !== earlier(slot.square, slot.default));
  if (changed.length === 0) return '';
  const picks = changed.map(({ square, letter }) => `${letter ? pieceName(game, letter) : 'Nothing'} on ${square}`);
  const price = after.price ? ` Price ${after.price.used} of ${after.price.most}.` : '';
  return `${picks.join(', ')}.${price}`;
}

export const superName = (game: GameInfo, letter: string) => kindOf(game, letter)?.super?.name ?? 'Super';
