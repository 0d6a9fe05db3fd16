import { useState } from 'preact/hooks';
import { DiagramKey, MoveDiagram } from '../board/MoveDiagram';
import type { DiagramMark, SheetPiece, Symmetry } from '../generated/protocol';
import { Choices } from '../ui/fields';
import { Words } from './controls';
import { gameOf, type FormProps } from './sheet';

const OFFSETS = [-3, -2, -1, 0, 1, 2, 3];

/** `2 forward, 1 left` */
function squareWords(right: number, forward: number): string {
  const part = (count: number, more: string, less: string) =>
    count !== 0 && `${Math.abs(count)} ${count > 0 ? more : less}`;
  return [part(forward, 'forward', 'back'), part(right, 'right', 'left')].filter(Boolean).join(', ');
}

const markWords = (mark?: DiagramMark) =>
  [mark?.moves && 'moves', mark?.captures && 'captures'].filter(Boolean).join(' and ');

/** A piece's diagram, on which each click adds or removes a step, a jump or a slide. */
export function MovesForm({ sheet, change, piece }: FormProps & { piece: SheetPiece }) {
  const { letter, diagram, drawable } = piece;
  const [slides, setSlides] = useState(false);
  const [purpose, setPurpose] = useState<'both' | 'move' | 'capture'>('both');
  const [symmetry, setSymmetry] = useState<Symmetry>('every');
  const pen = { slides, symmetry, moves: purpose !== 'capture', captures: purpose !== 'move' };

  const square = (right: number, forward: number) => {
    const words = markWords(diagram.find((mark) => mark.right === right && mark.forward === forward));
    if (right === 0 && forward === 0) return <span key="piece" />;
    return (
      <button
        key={`${right} ${forward}`}
        aria-label={[squareWords(right, forward), words].filter(Boolean).join(': ')}
        disabled={!drawable}
        onClick={() => change({ t: 'draw', letter, stroke: { right, forward, ...pen } })}
      />
    );
  };
  return (
    <div class="form-pair">
      <div class="stack">
        <div class="drawing">
          <MoveDiagram game={gameOf(sheet)} piece={{ side: 'white', letter }} marks={diagram} />
          <div role="group" aria-label="Squares that it reaches">
            {OFFSETS.flatMap((down) => OFFSETS.map((right) => square(right, -down)))}
          </div>
        </div>
        <div class="row spread">
          <DiagramKey />
          <button class="button small" onClick={() => change({ t: 'moves', letter, text: '' })}>
            Clear the moves
          </button>
        </div>
      </div>
      <div class="stack">
        <p class="muted small">
          {drawable
            ? 'Click a square to add it, and again to take it away.'
            : 'These moves can’t be drawn. Change their notation, or clear them to draw anew.'}
        </p>
        <Choices
          label="How it gets there"
          value={slides}
          onChange={setSlides}
          options={[
            [false, 'Step or jump'],
            [true, 'Slide'],
          ]}
        />
        <Choices
          label="What it may do there"
          value={purpose}
          onChange={setPurpose}
          options={[
            ['both', 'Both'],
            ['move', 'Move'],
            ['capture', 'Capture'],
          ]}
        />
        <Choices
          label="Directions"
          value={symmetry}
          onChange={setSymmetry}
          options={[
            ['every', 'All'],
            ['leftAndRight', 'Left and right'],
            ['single', 'One'],
          ]}
        />
        <Words label="In Betza notation" text={piece.moves} field={{ t: 'moves', letter }} />
      </div>
    </div>
  );
}
