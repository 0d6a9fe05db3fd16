import { Download } from 'lucide';
import { useState } from 'preact/hooks';
import type { ExportedGames, GameRecord, ImportedGames } from '../generated/protocol';
import { post } from '../lib/api';
import { saveFile } from '../lib/download';
import { useAction, useLoad } from '../lib/hooks';
import { toast } from '../lib/notices';
import { shareLink } from '../lib/site';
import { CopyField } from '../ui/CopyField';
import { Dialog } from '../ui/Dialog';
import { Failure, Form } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { positionLink, studyFragment } from './links';
import { openGame, openPosition, recordsOf, turnTo, type Shelf } from './shelf';
import { forPgn } from './study';

const LARGEST_FILE = 4 << 20;
/** Some chats cut a message at about this length, and Firefox opens no address past the second. */
const LONG_LINK = 2000;
const LONGEST_LINK = 1_000_000;
const SHOWN_ERRORS = 20;
const FEN = /^[^\s[]+\/\S+ [wb]\b[^\n]*$/;

interface Props {
  shelf: Shelf;
  onClose: () => void;
}

const count = (games: number) => `${games} game${games === 1 ? '' : 's'}`;

/** Opens a PGN file, pasted PGN, or a FEN of the game that is on the board. */
export function ImportDialog({ shelf, onClose }: Props) {
  const [partial, setPartial] = useState<ImportedGames>();
  const upload = useAction();
  const open = async (games: GameRecord[]) => show(await openGame(games, 0));

  function show(other: Shelf) {
    turnTo(other);
    if (shelf.filed.at > 0) toast('What was on the board is kept under “Your studies”.');
  }

  async function read(file: Blob) {
    setPartial(undefined);
    if (file.size > LARGEST_FILE) throw new Error('That is more than 4 MB. Split it, or read it with “khagan pgn”.');
    const found = await post<ImportedGames>('/pgn/read', file);
    if (found.errors.length > 0 || found.more) return setPartial(found);
    if (found.games.length === 0) throw new Error('There is no game in it.');
    await open(found.games);
  }

  async function paste(text: string) {
    if (!FEN.test(text.trim())) return read(new Blob([text]));
    show(await openPosition({ ...shelf.study.heading.start, fen: text.trim(), moves: [] }));
  }

  function choose({ currentTarget }: { currentTarget: HTMLInputElement }) {
    const [file] = currentTarget.files ?? [];
    // After a failure, choosing the same file again must count as a change.
    if (file) upload.run(() => read(file).finally(() => (currentTarget.value = '')));
  }

  return (
    <Dialog title="Open a game" onClose={onClose}>
      <Form submit="Open" onSubmit={(field) => paste(field('text'))}>
        <label class="field">
          <span class="label">Paste PGN, or a FEN of {shelf.study.game.title}</span>
          <textarea class="input pgn" name="text" rows={7} required autofocus spellcheck={false} />
        </label>
      </Form>
      <label class="field">
        <span class="label">Or choose a PGN file</span>
        <input class="input" type="file" onChange={choose} />
      </label>
      <Failure error={upload.error} />
      {partial && <Shortfall found={partial} onOpen={() => upload.run(() => open(partial.games))} />}
    </Dialog>
  );
}

function Shortfall({ found: { games, errors, more }, onOpen }: { found: ImportedGames; onOpen: () => void }) {
  return (
    <>
      <div class="notice problem small" role="alert">
        {more && <p>The file goes on, but the page takes no more of it at once.</p>}
        {errors.length > 0 && <b>{count(errors.length)} could not be read:</b>}
        {errors.slice(0, SHOWN_ERRORS).map((error) => (
          <p key={error}>{error}</p>
        ))}
      </div>
      {games.length > 0 && (
        <button class="button primary" onClick={onOpen}>
          Open the {count(games.length)} that could be read
        </button>
      )}
    </>
  );
}

const write = async (games: GameRecord[]) => (await post<ExportedGames>('/pgn/write', games.map(forPgn))).pgn;

const save = (name: string, pgn: string) =>
  saveFile(`${name}.pgn`, new Blob([pgn], { type: 'application/x-chess-pgn' }));

function StudyLink({ shelf: { study, records } }: { shelf: Shelf }) {
  const { value: fragment, error } = useLoad(() => studyFragment(study), []);
  if (fragment === undefined) return <Failure error={error} />;
  if (fragment.length > LONGEST_LINK) return <p class="notice small">This is too much for a link. Send its PGN.</p>;
  return (
    <>
      <CopyField
        label="Link to the whole study"
        text={shareLink(fragment ? `/analysis${fragment}` : positionLink(study))}
      />
      <p class="muted small">
        It holds {records.length > 1 ? 'this game' : 'the study'} as it is now, with every variation and note.
        {fragment.length > LONG_LINK && ' It is long: if a chat cuts it short, send it by mail, or send the PGN.'}
      </p>
    </>
  );
}

/** The game with all its notes as a link and as PGN, and the position as a link and as a FEN. */
export function ShareDialog({ shelf, fen, onClose }: Props & { fen: string }) {
  const { study, records } = shelf;
  const { value: pgn, error, reload } = useLoad(() => write([study.record()]), []);
  const all = useAction();
  return (
    <Dialog title="Share" onClose={onClose}>
      <StudyLink shelf={shelf} />
      <CopyField label="Link to this position alone" text={shareLink(positionLink(study))} />
      <CopyField label="FEN" text={fen} />
      <label class="field">
        <span class="label">PGN</span>
        <textarea class="input pgn" rows={8} readOnly value={pgn} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <Failure error={error ?? all.error} />
      <div class="row">
        {error && (
          <button class="button" onClick={reload}>
            Try again
          </button>
        )}
        <button class="button primary" disabled={!pgn} onClick={() => save(study.game.id, pgn ?? '')}>
          <Icon of={Download} /> Download PGN
        </button>
        {records.length > 1 && (
          <button class="button" onClick={() => all.run(async () => save('games', await write(recordsOf(shelf))))}>
            Download all {count(records.length)}
          </button>
        )}
      </div>
    </Dialog>
  );
}
