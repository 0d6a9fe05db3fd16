import type { Player } from '../generated/protocol';
import { path } from '../lib/api';

export const profilePath = ({ name }: Player) => path`/@/${name}`;

/** A name with its rating, labelled if it is no person's. `plain` is for use inside another link. */
export function PlayerName({ player, plain }: { player: Player; plain?: boolean }) {
  const linked = !plain && (player.kind === 'member' || player.kind === 'bot');
  return (
    <span class="player-name">
      {linked ? <a href={profilePath(player)}>{player.name}</a> : <b>{player.name}</b>}{' '}
      {player.kind === 'computer' && <span class="tag">Computer</span>}
      {player.kind === 'bot' && <span class="tag">Bot</span>}
      {player.kind === 'member' && <span class="muted small">{player.rating}</span>}
    </span>
  );
}
