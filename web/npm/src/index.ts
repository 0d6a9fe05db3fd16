export { Draft, type Army, type DraftSettings } from './draft.js';
export { KhaganError, type ErrorCode } from './errors.js';
export { Game, type GameSettings, type PlayedMove, type Result } from './game.js';
export { init } from './init.js';
export { readPgn, type PgnRecord, type PgnSettings, type Step, type Variation } from './pgn.js';
export { Variant, variants, type FileContents, type Options } from './variant.js';
export { LEVELS, Zen } from './zen.js';
export type { Abortable, Analysing, Analysis, Choosing, Level, Limits, Line, ZenSettings } from './zen.js';
export type {
  ArmyView,
  Ending,
  ExtraView,
  GameInfo,
  Guide,
  MoveView,
  Note,
  Outcome,
  PieceInfo,
  PieceView,
  PositionView,
  Side,
  SupersView,
} from '../../src/generated/protocol.js';
