import { WifiOff } from 'lucide';
import { SideEmblem } from '../board/Piece';
import type { Player, PositionView, Side, TableView } from '../generated/protocol';
import { ofSide, opposite, sideTitle } from '../lib/sides';
import { Icon } from '../ui/Icon';
import { PlayerName } from '../ui/PlayerName';
import { Captured, seatShowsCaptures } from './Captured';
import { Clock } from './Clock';
import type { LiveTable } from './useTable';

/** A player: name, side, captures and clock. */
export function Seat({ live, side, position }: { live: LiveTable; side: Side; position: PositionView }) {
  const { table, game } = live;
  const player = table.settings.kind === 'local' ? null : playerAt(table, side);
  const toMove = table.phase === 'playing' && live.position.turn === side;
  const away =
    !table.result &&
    player &&
    !table.you.includes(side) &&
    player.kind !== 'computer' &&
    !ofSide(table.connected, side);
  const change = table.result?.ratingChange && ofSide(table.result.ratingChange, side);
  return (
    <div class={`seat${toMove ? ' to-move' : ''}`} data-side={side}>
      <span class="emblem">
        <SideEmblem game={game} side={side} size="100%" />
      </span>
      <div class="who">
        <div>
          {player ? <PlayerName player={player} /> : <b>{sideTitle(game, side)}</b>}
          {typeof change === 'number' && <RatingChange change={change} />}
          {away && (
            <span class="tag">
              <Icon of={WifiOff} /> Away
            </span>
          )}
        </div>
        <div class="muted small">
          {player && <span class="side-name">{sideTitle(game, side)}</span>}
          {seatShowsCaptures(game) && <Captured game={game} position={position} side={opposite(side)} />}
        </div>
      </div>
      {table.clock ? (
        <Clock live={live} clock={table.clock} side={side} />
      ) : (
        toMove && <span class="tag gold">To move</span>
      )}
    </div>
  );
}

/** Once a game is over, the rating is the one to which its change was added. */
function playerAt({ players, result }: TableView, side: Side): Player | null {
  const player = ofSide(players, side);
  if (!player || !result?.ratings || !result.ratingChange) return player;
  return { ...player, rating: ofSide(result.ratings, side) - ofSide(result.ratingChange, side) };
}

export function RatingChange({ change }: { change: number }) {
  return (
    <b class={`small ${change > 0 ? 'good' : change < 0 ? 'bad' : 'muted'}`}>
      {change < 0 ? `−${-change}` : `+${change}`}
    </b>
  );
}
