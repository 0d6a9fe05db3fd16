import { Cpu, FolderOpen, Save, Share2 } from 'lucide';
import { useMemo, useState } from 'preact/hooks';
import type { Design, GameInfo } from '../generated/protocol';
import { NewGameDialog, type OpponentKind } from '../home/NewGameDialog';
import { path, post, randomKey } from '../lib/api';
import { loadGame } from '../lib/catalogue';
import { useAction } from '../lib/hooks';
import { toast } from '../lib/notices';
import { Failure } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { MyDesigns, ShareDialog } from './dialogs';
import type { Designing } from './useDesign';

interface Props {
  design: Designing;
  /** The viewer's own stored copy, if there is one. */
  saved?: Design;
  onSaved: (saved: Design | undefined) => void;
}

/** The workshop's heading, with the ways to play, keep and share a game. */
export function Toolbar({ design, saved, onSaved }: Props) {
  const { error, run } = useAction();
  const [dialog, setDialog] = useState<'mine' | 'share'>();
  const [table, setTable] = useState<{ game: GameInfo; opponent: OpponentKind }>();
  const key = useMemo(randomKey, [saved?.id]);
  const unsaved = saved?.text !== design.text;
  const close = () => setDialog(undefined);

  async function save() {
    const body = { text: await design.settled(), key };
    onSaved(await post<Design>(saved ? path`/designs/${saved.id}` : '/designs', body));
    toast('Saved to your account.');
  }

  async function offerTable(id: string, opponent: OpponentKind) {
    close();
    setTable({ game: await loadGame(id), opponent });
  }

  async function playZen() {
    const { id } = await post<Design>('/designs', { text: await design.settled(), scratch: true });
    await offerTable(id, 'zen');
  }

  return (
    <header class="stack">
      <div class="row spread">
        <h1>Workshop</h1>
        <div class="row">
          <button class="button" onClick={() => setDialog('mine')}>
            <Icon of={FolderOpen} /> My games
          </button>
          <button class="button" disabled={!unsaved} onClick={() => run(save)}>
            <Icon of={Save} /> {unsaved ? 'Save' : 'Saved'}
          </button>
          <button class="button" onClick={() => run(async () => (unsaved && (await save()), setDialog('share')))}>
            <Icon of={Share2} /> {unsaved ? 'Save and share' : 'Share'}
          </button>
          <button class="button primary" onClick={() => run(playZen)}>
            <Icon of={Cpu} /> Play Zen
          </button>
        </div>
      </div>
      <Failure error={error} />
      {dialog === 'mine' && <MyDesigns onDeleted={(id) => id === saved?.id && onSaved(undefined)} onClose={close} />}
      {dialog === 'share' && saved && (
        <ShareDialog design={saved} onTable={(opponent) => run(() => offerTable(saved.id, opponent))} onClose={close} />
      )}
      {table && <NewGameDialog {...table} onClose={() => setTable(undefined)} />}
    </header>
  );
}
