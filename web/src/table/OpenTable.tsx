import { Cpu } from 'lucide';
import { useEffect, useState } from 'preact/hooks';
import { MiniBoard } from '../board/MiniBoard';
import { isLive } from '../lib/clocks';
import { ofSide } from '../lib/sides';
import { me, shareLink } from '../lib/site';
import { freeSide, settingsForMe } from '../lib/tables';
import { CopyField } from '../ui/CopyField';
import { Failure } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { PlayerName } from '../ui/PlayerName';
import { QrCode } from '../ui/QrCode';
import { SettingTags } from './About';
import { Summary } from './Summary';
import type { LiveTable } from './useTable';

const ZEN_OFFER_AFTER_MS = 10_000;

/** A table with a free seat: its owner waits here, and a visitor sees what they would sit down to. */
export function OpenTable({ live }: { live: LiveTable }) {
  const { table, game, position } = live;
  const side = table.you[0] ?? freeSide(table);
  return (
    <div class="page open-table">
      <div class="columns">
        <div class="card stack">
          <h1>{game.title}</h1>
          <SettingTags game={game} settings={settingsForMe(table)} />
          <Failure error={live.connected ? undefined : 'Connection lost. Reconnecting…'} />
          {table.result ? (
            <>
              <p role="status">{table.result.text}</p>
              <a class="button primary" href="/lobby">
                Go to the lobby
              </a>
            </>
          ) : table.you.length > 0 ? (
            <Waiting live={live} />
          ) : (
            <Invitation live={live} />
          )}
        </div>
        <div class="card stack">
          <MiniBoard game={game} pieces={position.pieces} orientation={side} label="The starting position" />
          {game.shuffles && !table.settings.fen && <p class="notice">The pieces are shuffled as the game begins.</p>}
          <Summary game={game} />
        </div>
      </div>
    </div>
  );
}

function Waiting({ live: { table, game, send } }: { live: LiveTable }) {
  const [waitedLong, setWaitedLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setWaitedLong(true), ZEN_OFFER_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  const link = shareLink(`/t/${table.id}`);
  const awaited = table.invited ?? (table.settings.kind === 'friend' ? 'your friend' : 'an opponent');
  return (
    <>
      <h2 class="row">
        <span class="spinner" /> Waiting for {awaited}
      </h2>
      <p>
        You play <b>{ofSide(game.sides, table.you[0] ?? 'white').name}</b>.{' '}
        {!isLive(table.settings.clock)
          ? 'You can leave: your seat is kept, and the game will be on the home page.'
          : 'You can look around the site meanwhile.'}
      </p>
      <CopyField label="Link to this table" text={link} />
      <div class="row scan">
        <QrCode link={link} />
        <p class="muted small">Or let them scan this with a phone.</p>
      </div>
      <div aria-live="polite">
        {waitedLong && table.can.includes('seatZen') && (
          <div class="notice stack">
            <p>Nobody has come yet. Zen, the computer, can take the seat, or you can go on waiting.</p>
            <div class="row">
              <button class="button primary final" onClick={() => send({ t: 'seatZen', level: 'calm' })}>
                <Icon of={Cpu} /> Play Zen at Calm
              </button>
              <button class="button final" onClick={() => send({ t: 'seatZen', level: 'master' })}>
                At Master
              </button>
            </div>
          </div>
        )}
      </div>
      <button class="button final" onClick={() => send({ t: 'callOff' })}>
        Close the table
      </button>
    </>
  );
}

function Invitation({ live: { table, game, send } }: { live: LiveTable }) {
  const host = table.players.find((player) => player !== null);
  const needsAccount = settingsForMe(table).draft?.collection && me.value?.kind === 'guest';
  const canJoin = table.can.includes('join') && !needsAccount;
  return (
    <>
      <p>
        {host ? (
          <>
            <PlayerName player={host} /> is waiting for {canJoin ? 'you' : (table.invited ?? 'an opponent')}.
          </>
        ) : (
          'Both seats are free.'
        )}
      </p>
      {canJoin && (
        <button class="button large primary final" onClick={() => send({ t: 'join' })}>
          {host ? `Play as ${ofSide(game.sides, freeSide(table)).name}` : 'Take a seat'}
        </button>
      )}
      {table.can.includes('decline') && (
        <button class="button final" onClick={() => send({ t: 'decline' })}>
          Decline
        </button>
      )}
      {needsAccount && (
        <p class="notice">This is a collection table, where each plays with the pieces that their account owns.</p>
      )}
      {!canJoin && <p class="muted">If this seat is meant for you, sign in to take it. Or stay to watch.</p>}
    </>
  );
}
