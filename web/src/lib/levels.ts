// Zen's levels.
import type { ZenLevel } from '../generated/protocol';
import { remembered } from './preferences';

/** From the weakest to the strongest, each with what it is like to play. */
export const LEVELS: readonly { id: ZenLevel; name: string; manner: string }[] = [
  { id: 'calm', name: 'Calm', manner: 'for learning' },
  { id: 'casual', name: 'Casual', manner: 'knows the game, and often slips' },
  { id: 'steady', name: 'Steady', manner: 'slips less often' },
  { id: 'keen', name: 'Keen', manner: 'punishes most slips' },
  { id: 'sharp', name: 'Sharp', manner: 'sees short combinations' },
  { id: 'strong', name: 'Strong', manner: 'sees longer ones' },
  { id: 'expert', name: 'Expert', manner: 'sees far, and seldom slips' },
  { id: 'master', name: 'Master', manner: 'full strength' },
];

export const zenLevel = remembered<ZenLevel>('zen-level', 'calm');

export const levelAfter = (level: ZenLevel) => LEVELS[LEVELS.findIndex(({ id }) => id === level) + 1];
