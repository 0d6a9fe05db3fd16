// Offers of a draw, a take-back or a rematch, in words.
import type { OfferKind } from '../generated/protocol';

interface Words {
  /** After the name of whoever makes it. */
  theirs: string;
  mine: string;
  /** After the name of whoever turns it down. */
  declined: string;
  /** In a list of games. */
  tag: string;
}

export const OFFER_WORDS: Record<OfferKind, Words> = {
  draw: {
    theirs: 'offers a draw',
    mine: 'You have offered a draw.',
    declined: 'declined your offer of a draw',
    tag: 'Draw offered',
  },
  takeBack: {
    theirs: 'asks to take a move back',
    mine: 'You have asked to take a move back.',
    declined: 'declined your take-back',
    tag: 'Take-back asked',
  },
  rematch: {
    theirs: 'wants a rematch',
    mine: 'You have offered a rematch.',
    declined: 'declined your offer of a rematch',
    tag: 'Rematch offered',
  },
};
