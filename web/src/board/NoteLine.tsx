import { Ban, Info } from 'lucide';
import type { Note, PieceView, Recap, Side } from '../generated/protocol';
import { Icon } from '../ui/Icon';
import { kindOf, type BoardGame } from './model';
import { PieceDiagram } from './PieceCard';
import './guide.css';

interface Props {
  notes: Note[];
  /** The news of earlier moves. */
  recaps?: Recap[];
  refused?: boolean;
  /** Shown while there is no note. It is not read out. */
  idle?: string;
  /** `idle` is too important to give way to a note: it is the result, say. */
  idleStays?: boolean;
  /** With these, a narrow screen, whose piece guide is out of sight, shows the chosen piece here. */
  game?: BoardGame;
  piece?: PieceView;
  orientation?: Side;
}

/** The line under the board. */
export function NoteLine({ notes, recaps = [], refused, idle, idleStays, game, piece, orientation }: Props) {
  const kind = game && kindOf(game, piece?.letter);
  const movesAs = (game && kindOf(game, piece?.power?.letter)) ?? kind;
  const mood = refused ? ' refused' : notes.length > 0 || recaps.length > 0 ? ' telling' : '';
  return (
    <div class={`note-line${mood}${kind ? ' with-piece' : ''}`}>
      <Icon of={refused ? Ban : Info} />
      {kind && piece && <PieceDiagram game={game} piece={piece} orientation={orientation} />}
      <div>
        {kind && (
          <p class="of-piece">
            <b>{kind.name}</b> {piece?.nickname && <span class="nickname">“{piece.nickname}”</span>}
          </p>
        )}
        {idleStays && <p class="standing">{idle}</p>}
        {recaps.map(({ san, text }, index) => (
          <p key={index} class="recap">
            <b>{san}</b> {text}
          </p>
        ))}
        <p role="status">{notes.map((note) => note.text).join(' ')}</p>
        {notes.length === 0 && !idleStays && <p class="muted idle">{idle}</p>}
        {notes.length === 0 && kind && <p class="of-piece">{movesAs?.description}</p>}
        {notes.length === 0 && piece?.hasSuper && kind?.super && (
          <p class="of-piece">
            <b>{kind.super.name}:</b> {kind.super.description}
          </p>
        )}
      </div>
    </div>
  );
}
