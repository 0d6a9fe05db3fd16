import type { ComponentChildren } from 'preact';
import type { GameInfo, Settings } from '../generated/protocol';
import { path } from '../lib/api';
import { isLive } from '../lib/clocks';
import { remembered } from '../lib/preferences';
import { settingsWords } from '../lib/tables';
import { NotifySwitch } from '../ui/NotifySwitch';
import { Summary } from './Summary';
import type { LiveTable } from './useTable';

/** The ids of the games whose rules this browser has been shown. */
const introduced = remembered<string[]>('introduced', []);

export function SettingTags({ game, settings }: { game: GameInfo; settings: Settings }) {
  return (
    <p class="row setting-tags">
      {settingsWords(settings, game).map((words) => (
        <span key={words} class="tag">
          {words}
        </span>
      ))}
    </p>
  );
}

/** The game's name, the table's settings and the rules in short. */
export function About({ live: { game, table } }: { live: LiveTable }) {
  return (
    <div class="card stack about-game">
      <h1>{game.title}</h1>
      <SettingTags game={game} settings={table.settings} />
      {table.chat && !table.result && !isLive(table.settings.clock) && <NotifySwitch />}
      <details hidden={game.summary.length === 0} open={!table.chat}>
        <summary class="label">The rules in short</summary>
        <Summary game={game} />
      </details>
      {/* In a tab of its own, so that the game stays open. */}
      <a
        href={table.settings.title ? path`/rules/${game.id}?table=${table.id}` : path`/rules/${game.id}`}
        target="_blank"
      >
        All the rules
      </a>
    </div>
  );
}

/** Lays the rules in short over the board of someone's first game, until they touch it or move. */
export function FirstGameRules({ live: { game, table }, children }: { live: LiveTable; children: ComponentChildren }) {
  const known = introduced.value.includes(game.id) || game.summary.length === 0;
  const turns = table.moves.filter((move) => !move.again).length;
  const yetToMove = turns < (table.you[0] === 'black' ? 2 : 1);
  const shown = !known && table.you.length > 0 && table.phase === 'playing' && yetToMove;
  const dismiss = () => shown && (introduced.value = [...introduced.value, game.id]);
  return (
    <div class="board-holder">
      <div onPointerDown={dismiss} onKeyDown={dismiss}>
        {children}
      </div>
      {shown && (
        <section class="card stack first-game" aria-label="How to play">
          <h2>{game.title}</h2>
          <Summary game={game} />
          <button class="button primary" onClick={dismiss}>
            Got it
          </button>
        </section>
      )}
    </div>
  );
}
