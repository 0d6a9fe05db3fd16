import { Ban, Info } from 'lucide';
import type { Note } from '../generated/protocol';
import { Icon } from '../ui/Icon';
import './guide.css';

interface Props {
  notes: Note[];
  refused?: boolean;
  /** Shown while there is no note. It is not read out. */
  idle?: string;
}

/** The line under the board. */
export function NoteLine({ notes, refused, idle }: Props) {
  return (
    <div class={`note-line${refused ? ' refused' : notes.length > 0 ? ' telling' : ''}`}>
      <Icon of={refused ? Ban : Info} />
      <div>
        <p role="status">{notes.map((note) => note.text).join(' ')}</p>
        {notes.length === 0 && <p class="muted">{idle}</p>}
      </div>
    </div>
  );
}
