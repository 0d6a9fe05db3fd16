// The ways back to the studies that this browser keeps.
import { Trash2, Undo2 } from 'lucide';
import { useMemo, useState } from 'preact/hooks';
import { useAction } from '../lib/hooks';
import { Dialog } from '../ui/Dialog';
import { Failure } from '../ui/fields';
import { IconButton } from '../ui/Icon';
import { allStudies, deleteStudy, findStudy, isHomeless, keepStudy, type SavedStudy } from './library';
import { openSaved, turnTo, type Shelf } from './shelf';
import { nameOf } from './study';
import { grow, lineThrough } from './tree';

const SHOWN_MOVES = 8;

/** Another tab may have changed it since it was listed. */
const reopen = async (saved: SavedStudy) => turnTo(await openSaved(findStudy(saved.id) ?? saved));

function Summary({ saved: { id, at, records, index } }: { saved: SavedStudy }) {
  const record = records[index];
  if (!record) return null;
  const moves = lineThrough(grow(record)).slice(1, SHOWN_MOVES + 1);
  const note = record.intro || record.moves.find(({ comment }) => comment)?.comment;
  const when = new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <span class="study-summary">
      <b>
        {nameOf(record)}
        {records.length > 1 && `, and ${records.length - 1} more`}
      </b>
      <span class="small">{[moves.map(({ san }) => san).join(' '), note].filter(Boolean).join(' · ')}</span>
      <span class="muted small">{isHomeless(id) ? 'No room: only in this tab' : when}</span>
    </span>
  );
}

export function StudiesDialog({ shelf, onClose }: { shelf: Shelf; onClose: () => void }) {
  const [deleted, setDeleted] = useState<string[]>([]);
  // The changes of the last moment reach the library while this is open.
  const listed = useMemo(allStudies, [shelf.filed.at, isHomeless(shelf.filed.id)]);
  const { error, run } = useAction();

  function toggle(saved: SavedStudy) {
    const gone = deleted.includes(saved.id);
    if (gone) keepStudy(saved);
    else deleteStudy(saved.id);
    setDeleted(gone ? deleted.filter((id) => id !== saved.id) : [...deleted, saved.id]);
  }

  return (
    <Dialog title="Your studies" onClose={onClose}>
      <p class="muted small">
        Whatever you play or write on the analysis board is kept in this browser until you delete it.
      </p>
      <Failure error={error} />
      {listed.length === 0 && <p class="empty">None yet.</p>}
      <ul class="studies">
        {listed.map((saved) => {
          const [gone, open] = [deleted.includes(saved.id), saved.id === shelf.filed.id];
          return (
            <li key={saved.id}>
              <button disabled={gone} onClick={open ? onClose : () => run(() => reopen(saved))}>
                <Summary saved={saved} />
              </button>
              {open ? (
                <span class="tag">On the board</span>
              ) : (
                <IconButton
                  icon={gone ? Undo2 : Trash2}
                  label={gone ? 'Undo' : 'Delete'}
                  onClick={() => toggle(saved)}
                />
              )}
            </li>
          );
        })}
      </ul>
    </Dialog>
  );
}

/** On an empty board, the last study. On a table's game, the last study of that game. */
export function Resume({ shelf: { study, filed } }: { shelf: Shelf }) {
  const { table } = study.heading.start;
  const fits = ({ records, index }: SavedStudy) =>
    study.isTablesGame ? records[index]?.start.table === table : study.heading.moves.length === 0;
  const saved = useMemo(() => allStudies().find(fits), []);
  const { error, run } = useAction();
  void study.version;
  if (!saved || filed.at > 0 || study.edits > 0) return null;
  return (
    <section class="card stack resume" aria-label="Your last study">
      <Summary saved={saved} />
      <button class="button small" onClick={() => run(() => reopen(saved))}>
        {study.isTablesGame ? 'Open your notes on this game' : 'Carry on with this study'}
      </button>
      <Failure error={error} />
    </section>
  );
}

export function NoRoom({ shelf }: { shelf: Shelf }) {
  if (!isHomeless(shelf.filed.id)) return null;
  return (
    <p class="notice problem small no-room" role="alert">
      This browser has no room to keep this study, so it goes when the tab is closed. Download it under Share, or delete
      some of Your studies.
    </p>
  );
}
