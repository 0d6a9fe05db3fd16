import type { Ending, Side } from '../../../src/generated/protocol.js';
import type { Result } from '../game.js';

/** The `detail` of each event. They bubble. */
export interface BoardEvents {
  /** A game has begun, after its draft if it has one. */
  'khagan-start': { fen: string };
  'khagan-move': { uci: string; san: string; side: Side; byZen: boolean; fen: string };
  /** Moves were taken back. */
  'khagan-undo': { ply: number; fen: string };
  'khagan-end': { result: Result; ending: Ending; verdict: string };
  /** The board shows this too. */
  'khagan-error': { message: string };
}

export type Emit = <Name extends keyof BoardEvents>(name: Name, detail: BoardEvents[Name]) => void;
