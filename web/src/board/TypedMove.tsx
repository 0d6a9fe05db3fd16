import { useRef } from 'preact/hooks';
import type { MoveView } from '../generated/protocol';
import { useShortcuts } from '../lib/hooks';
import type { BoardGame, BoardPosition } from './model';
import { movesTyped, squaresTyped } from './moves';
import { plainNote, type useExplanation } from './useExplanation';

interface Props {
  game: BoardGame;
  position: BoardPosition;
  /** False while it is someone else's turn. */
  onTurn: boolean;
  onMove: (move: MoveView) => unknown;
  explanation: ReturnType<typeof useExplanation>;
}

/** A field for moves in SAN or UCI. The key `m` goes to it. */
export function TypedMove({ game, position, onTurn, onMove, explanation }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ m: () => input.current?.focus() });

  /** True if the text was played. */
  function read(text: string): boolean {
    const legal = position.moves ?? [];
    const [move, ...others] = movesTyped(legal, text);
    const squares = squaresTyped(game, position, text);
    const say = (sentence: string) => explanation.refuse(plainNote(sentence));
    if (!onTurn || !legal[0]) say('It is not your turn.');
    else if (move && others.length === 0) return (onMove(move), true);
    else if (move) say(`Which one: ${[move, ...others].map(({ san }) => san).join(', ')}?`);
    else if (squares) explanation.board.onRefused(...squares);
    else say(`No move here is written “${text}”. Type one such as ${legal[0].san}, or two squares to hear why not.`);
    return false;
  }

  function onSubmit(event: Event) {
    event.preventDefault();
    const field = input.current;
    if (!field?.value.trim()) return;
    if (read(field.value.trim())) field.value = '';
    else field.select();
  }

  return (
    <form onSubmit={onSubmit}>
      <input
        ref={input}
        class="input"
        aria-label="Type a move"
        placeholder="Type a move, such as e2e4"
        maxLength={20}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        enterkeyhint="send"
      />
    </form>
  );
}
