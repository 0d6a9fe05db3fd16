import type { GameInfo } from '../generated/protocol';

export function Summary({ game }: { game: GameInfo }) {
  return (
    <ul class="summary">
      {game.summary.map((line) => (
        <li key={line}>{line}</li>
      ))}
    </ul>
  );
}
