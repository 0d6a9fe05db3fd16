import type { Player } from '../generated/protocol';
import { get } from '../lib/api';
import { useLoad } from '../lib/hooks';
import { useTitle } from '../lib/notices';
import { isMe } from '../lib/site';
import { Loaded } from '../ui/Loaded';
import { PlayerName } from '../ui/PlayerName';
import { Place } from '../ui/Place';

export default function LeaderboardPage() {
  useTitle('Leaderboard');
  const leaders = useLoad(() => get<Player[]>('/leaderboard'), []);
  return (
    <Loaded from={leaders}>
      {(players) => (
        <div class="page narrow">
          <header>
            <h1>Leaderboard</h1>
            <p class="muted">
              Everyone starts at 1000. A rated win earns 5 in any game, and only abandoning one costs 5.
            </p>
          </header>
          <div class="card">
            {players.length > 0 ? (
              <Leaders players={players} />
            ) : (
              <p class="empty">Nobody has a rating yet. Sign up and be the first.</p>
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}

function Leaders({ players }: { players: Player[] }) {
  return (
    <table class="data">
      <thead>
        <tr>
          <th class="number">Place</th>
          <th>Player</th>
          <th class="number">Rating</th>
        </tr>
      </thead>
      <tbody>
        {players.map((player) => (
          <tr key={player.name} class={isMe(player) ? 'mine' : ''}>
            <td>
              <Place place={players.findIndex(({ rating }) => rating === player.rating) + 1} />
            </td>
            <th scope="row" class="name-cell">
              <PlayerName player={{ ...player, rating: null }} />
            </th>
            <td class="number">
              <b>{player.rating}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
