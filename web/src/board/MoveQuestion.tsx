import { ArrowLeftRight, Star } from 'lucide';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { MoveView } from '../generated/protocol';
import { useShortcuts } from '../lib/hooks';
import { Icon } from '../ui/Icon';
import {
  kindOf,
  pieceAt,
  pieceName,
  placeOf,
  placeStyle,
  type BoardGame,
  type BoardPosition,
  type View,
} from './model';
import { isInPlace, type Question } from './moves';
import { Piece } from './Piece';
import { written } from './written';

interface Props {
  game: BoardGame;
  view: View;
  position: BoardPosition;
  question: Question;
  onPlay: (move: MoveView) => void;
  /** With a square, the player meant to pick up the piece on it. */
  onDismiss: (square?: string) => void;
}

const STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Tab: 1 };

/** The arrow keys and Tab go round the answers. */
function walkButtons(event: KeyboardEvent) {
  const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll('button')];
  const step = STEPS[event.key];
  const now = buttons.findIndex((button) => button === event.target);
  const next = step ? now + (event.shiftKey ? -step : step) : { Home: 0, End: -1 }[event.key];
  if (next !== undefined) buttons.at(next % buttons.length)?.focus();
  // A key that is still held from making the move must not answer too.
  if (next !== undefined || (event.repeat && event.key === 'Enter')) event.preventDefault();
}

/** Asks which piece to promote to, drop or bring in, or whether a swap, a Super or a losing move was meant. */
export function MoveQuestion({ game, view, position, question, onPlay, onDismiss }: Props) {
  const { from, to, moves } = question;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const before = (box.current?.getRootNode() as Document | ShadowRoot | undefined)?.activeElement;
    box.current?.querySelector('button')?.focus({ preventScroll: true });
    // A move may have been typed with the board out of sight.
    if (before instanceof HTMLInputElement) box.current?.scrollIntoView({ block: 'nearest' });
    return () => void (before instanceof HTMLElement && before.focus({ preventScroll: true }));
  }, []);
  useShortcuts({ Escape: () => onDismiss() });

  const side = position.turn ?? 'white';
  const letter = pieceAt(position, from)?.letter ?? '';
  const superName = kindOf(game, letter)?.super?.name ?? 'the Super';
  const partner = moves.some((move) => move.kind === 'swap') ? pieceAt(position, to) : undefined;
  const gates = new Set(moves.filter((move) => move.kind === 'gate').map((move) => move.from));
  const promoting = moves.some((move) => move.promotion && move.kind !== 'gate');
  const spending = moves.every((move) => move.kind === 'super') ? `${superName} works only once. ` : '';
  const gating = gates.size > 0 && (gates.size > 1 ? 'Bring a piece in?' : `Bring a piece in on ${[...gates].join()}?`);
  const dropping = moves.every((move) => move.kind === 'drop');
  const warning = moves.length === 1 ? moves[0]?.warning : undefined;
  const title =
    warning ??
    spending +
      (gating ||
        (promoting ? (dropping ? 'Drop it as' : 'Promote to') : partner ? 'Swap these two?' : `Play it to ${to}?`));
  const pictured = `promotion${question.sudden || spending ? ' final' : ''}`;

  // It opens beside the square and never over it, so that a double tap plays nothing.
  const [, row] = placeOf(view, to);
  const share = (rows: number) => `${(100 * rows) / view.ranks}%`;
  const place = row < view.ranks / 2 ? { top: share(row + 1.1) } : { bottom: share(view.ranks - row + 0.1) };

  const cancel = (
    <button class="button" onClick={() => onDismiss()}>
      Cancel
    </button>
  );

  return (
    <div class="question-shade" onPointerDown={(event) => event.target === event.currentTarget && onDismiss()}>
      <div class="question-dim">
        <span class={`placed asked to-${moves[0]?.kind}`} data-asked={to} style={placeStyle(view, to)} />
      </div>
      <div ref={box} class="question" style={place} role="dialog" aria-label={title} onKeyDown={walkButtons}>
        <b>{title}</b>
        <div class="row">
          {/* It comes first, and so has the focus. */}
          {warning && cancel}
          {moves.map((move) =>
            warning ? (
              <button key={move.uci} class="button danger" onClick={() => onPlay(move)}>
                Play it anyway
              </button>
            ) : gating && !move.promotion ? (
              <button key={move.uci} class={pictured} onClick={() => onPlay(move)}>
                <span class="nobody" />
                Nobody
              </button>
            ) : move.promotion || (promoting && (move.kind === 'plain' || move.kind === 'drop')) ? (
              <button key={move.uci} class={pictured} onClick={() => onPlay(move)}>
                <Piece game={game} piece={{ side, letter: move.promotion ?? letter }} />
                {move.promotion || dropping ? pieceName(game, move.promotion ?? letter) : 'No change'}
                {gates.size > 1 && <small> on {move.from}</small>}
              </button>
            ) : (
              <button key={move.uci} class="button primary final" onClick={() => onPlay(move)}>
                {move.kind === 'swap' ? <Icon of={ArrowLeftRight} /> : move.kind === 'super' && <Icon of={Star} />}
                {move.kind === 'swap' ? 'Swap' : move.kind === 'super' ? `Use ${superName}` : written(move)}
              </button>
            ),
          )}
          {partner && (
            <button class="button" onClick={() => onDismiss(to)}>
              Pick up {pieceName(game, partner.letter)}
            </button>
          )}
          {!warning && (!(promoting || gating) || spending || moves.some(isInPlace)) && cancel}
        </div>
      </div>
    </div>
  );
}
