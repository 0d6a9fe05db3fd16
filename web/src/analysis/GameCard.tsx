import { FolderOpen, PencilRuler, Play, Share2 } from 'lucide';
import { useState } from 'preact/hooks';
import type { GameRecord, PositionView } from '../generated/protocol';
import { NewGameDialog } from '../home/NewGameDialog';
import { GameField } from '../home/settingFields';
import { path } from '../lib/api';
import { gameTitle } from '../lib/catalogue';
import { toastError } from '../lib/notices';
import { navigate } from '../lib/router';
import { Icon } from '../ui/Icon';
import { linkTo } from './links';
import { ImportDialog, ShareDialog } from './PgnDialogs';
import { openGame, recordsOf, type Shelf } from './shelf';
import { tagOf } from './study';

interface Props {
  shelf: Shelf;
  position: PositionView;
  onOpen: (shelf: Shelf) => void;
}

function nameOf(record: GameRecord): string {
  const players = [tagOf(record, 'White'), tagOf(record, 'Black')].filter(Boolean).join(' – ');
  return [players || gameTitle(record.start.game ?? ''), record.result].filter(Boolean).join(', ');
}

/** Which game is on the board, and the ways to another one. */
export function GameCard({ shelf, position, onOpen }: Props) {
  const { study, records, index } = shelf;
  const { game, heading } = study;
  const [dialog, setDialog] = useState<'play' | 'share' | 'import'>();
  const onClose = () => setDialog(undefined);
  const about = ['Event', 'Date'].flatMap((tag) => tagOf(heading, tag) ?? []).join(' · ');
  const choose = (place: string) => void openGame(recordsOf(shelf), Number(place)).then(onOpen, toastError);
  return (
    <section class="card stack" aria-label="Game">
      {records.length > 1 ? (
        <label class="field">
          <span class="label">Games in this file</span>
          <select class="input" value={index} onChange={(event) => choose(event.currentTarget.value)}>
            {records.map((record, place) => (
              <option key={place} value={place}>
                {place + 1}. {nameOf(record)}
              </option>
            ))}
          </select>
        </label>
      ) : (
        !heading.start.table && (
          <GameField game={game} onChange={({ id }) => navigate(linkTo('/analysis', { game: id }))} />
        )
      )}
      {about && (
        <p class="muted small">{heading.start.table ? <a href={path`/t/${heading.start.table}`}>{about}</a> : about}</p>
      )}
      <div class="tools">
        <button class="button" disabled={!!position.outcome} onClick={() => setDialog('play')}>
          <Icon of={Play} /> Play from here
        </button>
        <a class="button" href={linkTo('/editor', { ...heading.start, fen: position.fen })}>
          <Icon of={PencilRuler} /> Edit position
        </a>
        <button class="button" onClick={() => setDialog('import')}>
          <Icon of={FolderOpen} /> Open PGN
        </button>
        <button class="button" onClick={() => setDialog('share')}>
          <Icon of={Share2} /> Share
        </button>
      </div>
      {dialog === 'play' && <NewGameDialog {...{ game, onClose }} fen={position.fen} options={heading.start.options} />}
      {dialog === 'share' && <ShareDialog {...{ shelf, onClose }} fen={position.fen} />}
      {dialog === 'import' && <ImportDialog {...{ shelf, onClose }} />}
    </section>
  );
}
