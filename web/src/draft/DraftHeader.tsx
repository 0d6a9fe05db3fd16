import { Check, FastForward } from 'lucide';
import { useEffect } from 'preact/hooks';
import type { ClockView } from '../generated/protocol';
import { useTimeSince, type Reading } from '../lib/countdown';
import { useShortcuts } from '../lib/hooks';
import { announce } from '../lib/notices';
import { ofSide, opposite, sideTitle } from '../lib/sides';
import { playSound } from '../lib/sound';
import { Icon } from '../ui/Icon';
import type { LiveDraft } from './useDraft';

const HURRY_SECONDS = 5;

interface Props {
  at: LiveDraft;
  title: string;
  /** Does something once the picks that are on their way have arrived. Without it, there is nothing to choose. */
  afterPicks?: (action: () => Promise<unknown>) => void;
}

/** What is being chosen, the time left for it, and the way on. */
export function DraftHeader({ at, title, afterPicks }: Props) {
  const { live, draft, side, choose } = at;
  const { stage, timer } = draft;
  const ready = !!side && ofSide(draft.ready, side);
  const toggle = () => afterPicks?.(() => choose({ do: ready ? 'unready' : 'ready', stage }));
  useShortcuts({ r: toggle });
  const alone = ['zen', 'local'].includes(live.table.settings.kind);
  return (
    <header class="card draft-header">
      {timer && <Countdown key={stage} timer={timer} reading={live.reading} warn={!!side && !ready} />}
      <div class="draft-title">
        <h1>{title}</h1>
        <p class="muted small" role="status">
          {statusOf(at)}
        </p>
      </div>
      {afterPicks && (
        <div class="draft-buttons">
          {alone && stage === 'armies' && (
            <button class="button primary final" onClick={() => afterPicks(() => choose({ do: 'skip' }))}>
              <Icon of={FastForward} /> Play now
            </button>
          )}
          <button
            class={`button final${ready || (alone && stage === 'armies') ? '' : ' primary'}`}
            aria-pressed={ready}
            onClick={toggle}
          >
            <Icon of={Check} /> Ready
          </button>
        </div>
      )}
    </header>
  );
}

function statusOf({ live: { table, game, connected }, draft, side }: LiveDraft): string {
  if (!connected) return 'Connection lost. Reconnecting…';
  if (!side) return table.players.map((player) => player?.name).join(' against ');
  const other = opposite(side);
  const name = table.you.includes(other) ? sideTitle(game, other) : ofSide(table.players, other)?.name;
  if (ofSide(draft.ready, other)) return `${name} is ready`;
  if (table.you.includes(other)) return `${name} looks away, and is next`;
  return ofSide(draft.ready, side) ? `Waiting for ${name}…` : `${name} is choosing…`;
}

function Countdown({ timer, reading, warn }: { timer: ClockView; reading: Reading; warn: boolean }) {
  const spent = Math.max(0, useTimeSince(reading, 100) - timer.graceMs);
  const left = Math.max(0, timer.ms[0] - spent);
  const seconds = Math.ceil(left / 1000);
  const hurry = seconds <= HURRY_SECONDS;
  useEffect(() => {
    if (!hurry || !warn) return;
    playSound('lowTime');
    announce(`${seconds} seconds left.`);
  }, [hurry]);
  return (
    <div class={`countdown${hurry ? ' hurry' : ''}`} role="timer" aria-label="Seconds left">
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="18" />
        <circle cx="20" cy="20" r="18" pathLength={1} stroke-dasharray={`${left / timer.initialMs} 1`} />
      </svg>
      {seconds}
    </div>
  );
}
