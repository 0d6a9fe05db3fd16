import { Download, Undo2, Upload } from 'lucide';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Design, GameInfo } from '../generated/protocol';
import { get, path } from '../lib/api';
import { findGame, games } from '../lib/catalogue';
import { useLoad } from '../lib/hooks';
import { toastError, useTitle } from '../lib/notices';
import { remembered } from '../lib/preferences';
import { rewriteAddress, type PageProps } from '../lib/router';
import { Choices, Failure } from '../ui/fields';
import { IconButton } from '../ui/Icon';
import { Loaded } from '../ui/Loaded';
import { BoardForm } from './BoardForm';
import { FileEditor } from './FileEditor';
import { decode, download, fileExtending } from './files';
import { PiecesForm } from './PiecesForm';
import { PreviewPane } from './PreviewPane';
import { RulesForm } from './RulesForm';
import { Toolbar } from './Toolbar';
import { useDesign, type Designing } from './useDesign';
import './workshop.css';

/** Texts that are not saved, by the id of the game that they change, so that a reload loses nothing. */
const drafts = remembered<Record<string, string>>('workshop-drafts', {});
const NEW = 'new';

function keepDraft(id: string, text: string | undefined) {
  const others = Object.entries(drafts.value).filter(([other]) => other !== id);
  drafts.value = Object.fromEntries(text === undefined ? others : [...others, [id, text]]);
}

const FORMS = { Board: BoardForm, Pieces: PiecesForm, Rules: RulesForm };

export default function WorkshopPage({ params: { id }, query }: PageProps) {
  useTitle('Workshop');
  const opened = useLoad(async () => (id ? get<Design>(path`/designs/${id}`) : null), [id]);
  return (
    <Loaded from={opened}>
      {(design) => <Workshop opened={design ?? undefined} from={findGame(query.get('from') ?? '')} />}
    </Loaded>
  );
}

/** Someone else's game opens as a copy. */
function Workshop({ opened, from }: { opened?: Design; from?: GameInfo }) {
  const [stored, setStored] = useState(opened);
  const slot = stored?.id ?? NEW;
  const fresh = fileExtending(findGame('chess') ?? { id: 'chess', title: 'Chess' });
  const design = useDesign(drafts.peek()[slot] ?? opened?.text ?? fresh);
  const { text, preview, change } = design;
  const [form, setForm] = useState<keyof typeof FORMS>('Board');
  useEffect(() => keepDraft(slot, text === stored?.text ? undefined : text), [slot, text, stored]);
  // As a change of its own, so that Undo brings an earlier draft back.
  useEffect(() => {
    if (!from) return;
    design.replace(fileExtending(from));
    rewriteAddress('/workshop');
  }, []);

  function onSaved(saved: Design | undefined) {
    keepDraft(slot, undefined);
    setStored(saved);
    // The view stays as it is, and a reload or a bookmark finds the saved game.
    rewriteAddress(saved ? path`/workshop/${saved.id}` : '/workshop');
  }

  const Form = FORMS[form];
  return (
    <div class="page workshop" aria-busy={design.busy}>
      <Toolbar design={design} saved={stored?.yours ? stored : undefined} onSaved={onSaved} />
      <div class="workbench">
        <div class="stack">
          <div class="tabs">
            <Choices
              label="Forms"
              value={form}
              onChange={setForm}
              options={[
                ['Board', 'Board'],
                ['Pieces', 'Pieces'],
                ['Rules', 'Rules'],
              ]}
            />
          </div>
          <section class="card" aria-label={form}>
            {preview?.sheet && <Form sheet={preview.sheet} change={change} />}
            {preview && !preview.sheet && <p class="empty">The forms come back once the file’s error is mended.</p>}
          </section>
          <Failure error={design.failure} />
          <section class="stack" aria-label="File">
            <FileTools design={design} />
            <FileEditor text={text} onType={design.type} error={preview?.error} warnings={preview?.warnings ?? []} />
          </section>
        </div>
        <section class="stack" aria-label="The game">
          <PreviewPane working={design.working} broken={!!preview?.error} />
        </section>
      </div>
    </div>
  );
}

function FileTools({ design: { text, preview, replace, undo } }: { design: Designing }) {
  const picker = useRef<HTMLInputElement>(null);

  function startFrom(select: HTMLSelectElement) {
    const game = findGame(select.value);
    if (game) replace(fileExtending(game));
    select.value = '';
  }

  function open(input: HTMLInputElement) {
    input.files?.[0]?.arrayBuffer().then((bytes) => replace(decode(new Uint8Array(bytes))), toastError);
    input.value = '';
  }

  return (
    <div class="row file-tools">
      <h2>The file</h2>
      <select class="input" aria-label="Start from a game" onChange={(event) => startFrom(event.currentTarget)}>
        <option value="">Start from…</option>
        {games.value.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
      <IconButton icon={Undo2} label="Undo" disabled={!undo} onClick={() => undo?.()} />
      <IconButton icon={Upload} label="Open a file" onClick={() => picker.current?.click()} />
      <IconButton
        icon={Download}
        label="Download the file"
        onClick={() => download(preview?.sheet?.title ?? '', text)}
      />
      <input ref={picker} type="file" accept=".toml,.txt" hidden onChange={(event) => open(event.currentTarget)} />
    </div>
  );
}
