import type { Guide, Note, PositionQuery, PositionView, Staging } from '../generated/protocol';
import { get, path, post } from '../lib/api';
import { useLoad } from '../lib/hooks';

/** A position, as the moves that lead to it. */
export type Line = Omit<Staging, 'position'>;

/** Whoever knows the rules of a live board's game. */
export interface Referee {
  view: (line: Line) => Promise<PositionView>;
  why: (line: Line, from: string, to: string) => Promise<Note | null>;
}

/** A board waits this long for an answer, and is then free again. */
const patience = () => AbortSignal.timeout(15_000);

/** The server, for the game that `rules` names. */
export const refereeOf = (rules: PositionQuery): Referee => ({
  view: (line) => post('/position', { ...rules, ...line }, patience()),
  why: (line, from, to) => post(path`/position/why?from=${from}&to=${to}`, { ...rules, ...line }),
});

export const useGuide = (game: string) => useLoad(() => get<Guide>(path`/games/${game}/guide`), [game]);
