import { Download, Undo2, Upload } from 'lucide';
import { useRef, useState } from 'preact/hooks';
import { findGame, games } from '../lib/catalogue';
import { toastError } from '../lib/notices';
import { Dialog } from '../ui/Dialog';
import { IconButton } from '../ui/Icon';
import { download, fileExtending, readText } from './files';
import type { Working } from './useWork';

/** The file's heading, with the ways to another file and to the designer's own disk. */
export function FileTools({ work: { design, saved, turnTo } }: { work: Working }) {
  const picker = useRef<HTMLInputElement>(null);
  const [offered, setOffered] = useState<{ name: string; text: string }>();
  // The next save would change a saved game under its shared link, so that is the designer's to say.
  const offer = (name: string, text: string) => (saved ? setOffered({ name, text }) : turnTo(text, true));
  const close = () => setOffered(undefined);

  function startFrom(select: HTMLSelectElement) {
    const game = findGame(select.value);
    if (game) offer(game.title, fileExtending(game));
    select.value = '';
  }

  function open(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (file) readText(file).then((text) => offer(file.name, text), toastError);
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
      <IconButton icon={Undo2} label="Undo" disabled={!design.undo} onClick={() => design.undo?.()} />
      <IconButton icon={Upload} label="Open a file" onClick={() => picker.current?.click()} />
      <IconButton
        icon={Download}
        label="Download the file"
        onClick={() => void design.settled().then(({ title, text }) => download(title, text), toastError)}
      />
      <input ref={picker} type="file" accept=".toml,.txt" hidden onChange={(event) => open(event.currentTarget)} />
      {offered && saved && (
        <Dialog title={`Open ${offered.name}`} onClose={close}>
          <button class="button primary" autofocus onClick={() => (turnTo(offered.text, true), close())}>
            As a new game
          </button>
          <button class="button" onClick={() => (turnTo(offered.text, false), close())}>
            In place of this game
          </button>
          <p class="muted small">In its place, your next save changes {saved.title} for all who have its link.</p>
        </Dialog>
      )}
    </div>
  );
}
