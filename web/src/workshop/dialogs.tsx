import { Download, Globe, Link, Trash2 } from 'lucide';
import { useState } from 'preact/hooks';
import type { Design } from '../generated/protocol';
import { get, path, remove } from '../lib/api';
import { useAction, useLoad } from '../lib/hooks';
import { me } from '../lib/site';
import { CopyField } from '../ui/CopyField';
import { Dialog } from '../ui/Dialog';
import { Failure } from '../ui/fields';
import { Icon, IconButton } from '../ui/Icon';
import { Spinner } from '../ui/Loaded';
import { download } from './files';

/** The games in the viewer's account. */
export function MyDesigns({ onDeleted, onClose }: { onDeleted: (id: string) => void; onClose: () => void }) {
  const designs = useLoad(() => get<Design[]>('/designs'), []);
  const { error, run } = useAction();
  const [doomed, setDoomed] = useState<string>();
  const erase = (id: string) => run(() => remove(path`/designs/${id}`).then(() => (designs.reload(), onDeleted(id))));
  return (
    <Dialog title="My games" onClose={onClose}>
      {!designs.value && !designs.error && <Spinner />}
      {designs.value?.length === 0 && <p class="empty">You have not saved a game yet.</p>}
      {designs.value?.map(({ id, title, text }) => (
        <div key={id} class="row design-entry">
          <a href={path`/workshop/${id}`} onClick={onClose}>
            {title}
          </a>
          <IconButton icon={Download} label={`Download ${title}`} onClick={() => download(title, text)} />
          {doomed === id ? (
            <button class="button danger" onClick={() => erase(id)}>
              Delete for good
            </button>
          ) : (
            <IconButton icon={Trash2} label={`Delete ${title}`} onClick={() => setDoomed(id)} />
          )}
        </div>
      ))}
      <Failure error={error ?? designs.error} />
      <a class="button" href="/workshop" onClick={onClose}>
        Make a new game
      </a>
    </Dialog>
  );
}

interface ShareProps {
  design: Design;
  onTable: (opponent: 'friend' | 'anyone') => void;
  onClose: () => void;
}

export function ShareDialog({ design, onTable, onClose }: ShareProps) {
  return (
    <Dialog title={`Share ${design.title}`} onClose={onClose}>
      <CopyField label="Its rules page, where anyone can play it" text={location.origin + path`/rules/${design.id}`} />
      <button class="button" onClick={() => onTable('friend')}>
        <Icon of={Link} /> Invite a friend to a game
      </button>
      <button class="button" onClick={() => onTable('anyone')}>
        <Icon of={Globe} /> Offer it in the lobby
      </button>
      <p class="muted small">
        Its games are not rated, and one that has begun keeps its rules whatever you change.
        {me.value?.kind === 'guest' && ' You are a guest: sign up to keep your games for good.'}
      </p>
    </Dialog>
  );
}
