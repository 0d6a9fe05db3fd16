// What passes between `Zen` and its worker.
import type { ErrorDetails } from './errors.js';
import type { DraftRecipe, GameRecipe } from './recipes.js';

/** Time, depth, nodes, clock and increment. */
export type Bounds = [number | undefined, number | undefined, number | undefined, number | undefined, number];

export type Job =
  | { do: 'choose'; game: GameRecipe; level: string; bounds: Bounds; seed: number }
  | { do: 'analyse'; game: GameRecipe; bounds: Bounds; lines: number }
  | { do: 'army' | 'supers'; draft: DraftRecipe; white: boolean; level: string; seed: number };

export interface Net {
  /** Tells it from others. */
  name: string;
  file: Uint8Array;
  /** The user's, who must hear if it does not fit the rules. Zen does without a built-in one that does not. */
  isOwn: boolean;
}

export interface Question {
  module: WebAssembly.Module;
  hashMb: number;
  net: Net | undefined;
  /** Whether to forget what earlier searches found. */
  afresh: boolean;
  job: Job;
}

/** Any number of reports, and then one of the others. The texts are JSON. */
export type Answer = { report: string } | { done: string } | { refused: ErrorDetails };

export const rulesFor = (job: Job) => ('game' in job ? job.game : job.draft).rules;
