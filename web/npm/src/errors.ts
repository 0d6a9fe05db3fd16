import type { Note } from '../../src/generated/protocol.js';

/** What was at fault. `file` is a variant file, or any file that cannot be read at all. */
export type ErrorCode =
  'variant' | 'option' | 'fen' | 'move' | 'draft' | 'file' | 'pgn' | 'level' | 'net' | 'download' | 'worker';

export interface ErrorDetails {
  code: ErrorCode;
  message: string;
  why?: Note | null;
  line?: number | null;
}

/** A refusal. Its message is the sentence that the command line gives. A value of the wrong type is a `TypeError`. */
export class KhaganError extends Error {
  override readonly name: string = 'KhaganError';
  readonly code: ErrorCode;
  /** For a move that was understood but is not legal, the rule that forbids it and what to draw with that. */
  readonly why: Note | null;
  /** The line of the file that is at fault, from 1. */
  readonly line: number | null;

  constructor({ code, message, why = null, line = null }: ErrorDetails, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.why = why;
    this.line = line;
  }
}

/** @internal The WebAssembly calls it. */
export const errorFromJson = (json: string): KhaganError => new KhaganError(JSON.parse(json) as ErrorDetails);
