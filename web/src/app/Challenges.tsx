import { Swords } from 'lucide';
import type { Command, TableSummary } from '../generated/protocol';
import { path, post } from '../lib/api';
import { findGame, tableTitle } from '../lib/catalogue';
import { toastError } from '../lib/notices';
import { address, navigate } from '../lib/router';
import { ofSide } from '../lib/sides';
import { mine } from '../lib/site';
import { freeSide, settingsWords } from '../lib/tables';
import { Icon } from '../ui/Icon';

/** The challenges that wait for an answer, over whichever view is open. */
export function Challenges() {
  const waiting = mine.value?.challenges.filter(({ id }) => address.value.pathname !== `/t/${id}`) ?? [];
  return (
    <div class="challenges" aria-live="polite">
      {waiting.map((table) => (
        <Challenge key={table.id} table={table} />
      ))}
    </div>
  );
}

function Challenge({ table }: { table: TableSummary }) {
  const send = (command: Command) => post(path`/tables/${table.id}`, command);
  const game = findGame(table.settings.game);
  const side = game && `you play ${ofSide(game.sides, freeSide(table)).name}`;
  return (
    <div class="card stack">
      <p>
        <Icon of={Swords} /> <b>{table.players.find(Boolean)?.name}</b> challenges you to {tableTitle(table.settings)}
      </p>
      <p class="muted small">{[...settingsWords(table.settings, game), side].filter(Boolean).join(' · ')}</p>
      <div class="row">
        <button
          class="button primary"
          onClick={() => void send({ t: 'join' }).then(() => navigate(`/t/${table.id}`), toastError)}
        >
          Accept
        </button>
        <button class="button" onClick={() => void send({ t: 'decline' }).catch(toastError)}>
          Decline
        </button>
      </div>
    </div>
  );
}
