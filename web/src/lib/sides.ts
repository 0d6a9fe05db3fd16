import type { GameInfo, Side } from '../generated/protocol';

export const SIDES: readonly Side[] = ['white', 'black'];

export const opposite = (side: Side): Side => (side === 'white' ? 'black' : 'white');

/** A side's half of one of the server's pairs. */
export const ofSide = <T>(pair: readonly [T, T], side: Side): T => pair[side === 'white' ? 0 : 1];

/** A side's name as it stands alone: `The Horde`. */
export const sideTitle = (game: Pick<GameInfo, 'sides'>, side: Side) => capitalised(ofSide(game.sides, side).name);

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
