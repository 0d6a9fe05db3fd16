import { Link, Plus, Swords } from 'lucide';
import { useState } from 'preact/hooks';
import { GameEmblem } from '../board/GameEmblem';
import type { GameInfo } from '../generated/protocol';
import { NewGameDialog, type OpponentKind } from '../home/NewGameDialog';
import { games } from '../lib/catalogue';
import { useAction } from '../lib/hooks';
import { useTitle } from '../lib/notices';
import { isMe, lobby, useSiteFeed } from '../lib/site';
import { clockWords, useOpenTable } from '../lib/tables';
import { Failure } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { LiveBoards } from './LiveBoards';
import { moveNumber, MyTables, TableList } from './TableList';
import './lobby.css';

export default function LobbyPage() {
  useTitle('Lobby');
  useSiteFeed({ lobby: 'true' });
  const [wanted, setWanted] = useState<OpponentKind>();
  const [first] = games.value;
  const open = lobby.value?.open.filter((table) => !table.players.some(isMe)) ?? [];
  const waiting = lobby.value ? undefined : 'Looking…';
  return (
    <div class="page">
      <header class="row spread">
        <div>
          <h1>Lobby</h1>
          <p class="muted">{lobby.value ? `${lobby.value.online} online` : 'Connecting…'}</p>
        </div>
        <div class="row lobby-actions">
          <button class="button primary" onClick={() => setWanted('anyone')}>
            <Icon of={Plus} /> Open a table
          </button>
          <button class="button" onClick={() => setWanted('friend')}>
            <Icon of={Link} /> Invite a friend
          </button>
          <button class="button" onClick={() => setWanted('named')}>
            <Icon of={Swords} /> Challenge by name
          </button>
        </div>
      </header>
      <MyTables />
      <QuickPairing />
      <div class="columns">
        <section class="card stack" aria-label="Open tables">
          <h2>Open tables</h2>
          <TableList
            tables={open}
            empty={waiting ?? 'Nobody is waiting. Open a table, and the next visitor will see it here.'}
            status={() => <span class="tag gold">Join</span>}
          />
        </section>
        <section class="card stack" aria-label="Games to watch">
          <h2>Games to watch</h2>
          <LiveBoards tables={lobby.value?.playing ?? []} />
          <TableList
            tables={lobby.value?.playing ?? []}
            empty={waiting ?? 'No game is on just now.'}
            status={moveNumber}
          />
        </section>
      </div>
      {wanted && first && <NewGameDialog game={first} anyGame opponent={wanted} onClose={() => setWanted(undefined)} />}
    </div>
  );
}

const MOST_QUICK_GAMES = 8;

/** One tap seats the player with whoever asks for the same game. */
function QuickPairing() {
  const { error, run } = useAction();
  const openTable = useOpenTable();
  const pair = ({ id }: GameInfo) => run(() => openTable({ game: id, opponent: { kind: 'quick' } }));
  return (
    <section class="stack" aria-label="Quick pairing">
      <h2>Quick pairing</h2>
      <div class="quick-tiles">
        {games.value.slice(0, MOST_QUICK_GAMES).map((game) => (
          <button key={game.id} class="card" onClick={() => pair(game)}>
            <GameEmblem game={game} />
            <span class="row-words">
              <b>{game.title}</b>
              <span class="muted small">{clockWords(game.clocks.default)}</span>
            </span>
          </button>
        ))}
      </div>
      <Failure error={error} />
    </section>
  );
}
