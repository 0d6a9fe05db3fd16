// Finds the server's moves that a gesture or a typed word stands for.
import type { MoveView, PieceView } from '../generated/protocol';
import { sideTitle } from '../lib/sides';
import { fileOf, isHand, kindOf, pieceAt, pieceName, rankOf, type BoardGame, type BoardPosition } from './model';

/** The legal moves of the piece on `from`, with the square to choose for each. A swap starts from either end. */
export function targetsOf(position: BoardPosition, from: string): [string, MoveView][] {
  return (position.moves ?? []).flatMap((move): [string, MoveView][] => {
    if (move.kind === 'pass') return [];
    if (move.from === from) return [[move.to, move]];
    return move.kind === 'swap' && move.to === from ? [[move.from, move]] : [];
  });
}

export function movesBetween(position: BoardPosition, from: string, to: string): MoveView[] {
  const targets = targetsOf(position, from);
  const exact = targets.filter(([square]) => square === to);
  const found = exact.length > 0 ? exact : targets.filter(([, move]) => castlesWith(position, move, to));
  return found.map(([, move]) => move);
}

/** Many players castle by putting the king on its rook. */
function castlesWith(position: BoardPosition, move: MoveView, square: string): boolean {
  const partner = pieceAt(position, square);
  if (move.kind !== 'castle' || partner?.side !== position.turn || rankOf(square) !== rankOf(move.from)) return false;
  return (fileOf(square) - fileOf(move.to)) * (fileOf(move.to) - fileOf(move.from)) > 0;
}

/** Moves that a slip of the finger must not play. */
export const needsConfirming = (move: MoveView) => move.kind === 'swap' || move.kind === 'super';

/** The pieces as they look until the server has answered a move. */
export function piecesAfter(position: BoardPosition, move: MoveView): PieceView[] {
  const mover = pieceAt(position, move.from);
  const target = pieceAt(position, move.to);
  if (!mover) return position.pieces;
  return [
    ...position.pieces.filter((piece) => piece !== mover && piece !== target),
    ...(move.kind === 'swap' && target ? [{ ...target, square: move.from }] : []),
    { ...mover, square: move.to, letter: move.promotion ?? mover.letter },
  ];
}

const bare = (text: string) =>
  text.replace(/e\.p\.|[\s=x:!?#+-]/g, '').replace(/^00(0?)$/, (zeros) => 'O'.repeat(zeros.length));

/** The moves that typed SAN or UCI may mean. Case counts only where it tells moves apart. */
export function movesTyped(moves: MoveView[], text: string): MoveView[] {
  if (/^pass$/i.test(text.trim())) return moves.filter((move) => move.kind === 'pass');
  const typed = bare(text);
  const lower = typed.toLowerCase();
  const readings: ((move: MoveView) => boolean)[] = [
    (move) => move.san === text.trim() || move.uci === text.trim(),
    (move) => bare(move.san) === typed,
    (move) => bare(move.san).toLowerCase() === lower || move.uci === lower,
    (move) => move.from + move.to === lower || (move.kind === 'swap' && move.to + move.from === lower),
    (move) => bare(move.san.split('=')[0] ?? '') === typed,
    (move) => /^[A-Z]/.test(move.san) && `${move.san[0]}${move.to}`.toLowerCase() === lower,
  ];
  // A pass is all dashes, and so would fit any text that has no letters.
  const candidates = moves.filter((move) => move.kind !== 'pass' || move.san === text.trim());
  return readings.map((fits) => candidates.filter(fits)).find((found) => found.length > 0) ?? [];
}

/** The two squares of typed text that is no legal move, where it leaves no doubt, so that the reason can be asked. */
export function squaresTyped(game: BoardGame, position: BoardPosition, text: string): [string, string] | undefined {
  const [, from, target] = /^([a-l]\d+)([a-l]\d+)[a-z]?$/.exec(bare(text).toLowerCase()) ?? [];
  if (from && target) return [from, target];
  const [, held, onto] = /^([a-z]?)@([a-l]\d+)$/.exec(bare(text).toLowerCase()) ?? [];
  if (onto) return [`${held?.toUpperCase() || 'P'}@`, onto];
  const [, letter, file, to] = /^([A-Z])?([a-l])?([a-l]\d+)$/.exec(bare(text)) ?? [];
  if (!to || (letter && !kindOf(game, letter))) return undefined;
  const onFile = file ?? (letter ? '' : to.charAt(0));
  const movers = position.pieces.filter(
    (piece) => piece.side === position.turn && piece.letter === (letter ?? 'P') && piece.square.startsWith(onFile),
  );
  return movers.length === 1 && movers[0] ? [movers[0].square, to] : undefined;
}

/** A move that has yet to be played: `the Falcon on a2 to d5 (Fxd5)`. */
export function describeMove(game: BoardGame, position: BoardPosition, { from, to, san, kind }: MoveView): string {
  if (kind === 'pass') return 'a pass';
  const name = pieceName(game, pieceAt(position, from)?.letter ?? '');
  return `the ${name} ${isHand(from) ? 'in hand' : `on ${from}`} to ${to} (${san})`;
}

/** The last move, as a screen reader should say it. */
export function describeLastMove(game: BoardGame, position: BoardPosition): string {
  const move = position.lastMove;
  const piece = move && pieceAt(position, move.to);
  if (move?.kind === 'pass' && piece) return `${sideTitle(game, piece.side)} passed.`;
  if (!move || !piece) return '';
  const name = pieceName(game, piece.letter);
  const path = isHand(move.from) ? `dropped on ${move.to}` : `${move.from} ${move.capture ? 'takes' : 'to'} ${move.to}`;
  const kinds: Partial<Record<MoveView['kind'], string>> = {
    castle: 'castling',
    enPassant: 'en passant',
    swap: 'a swap',
    super: 'a Super move',
  };
  const parts = [move.promotion ? `${path}, promotes to ${name}` : `${name} ${path}`, kinds[move.kind]];
  return `${sideTitle(game, piece.side)}: ${[...parts, position.checks?.length && 'check'].filter(Boolean).join(', ')}.`;
}
