import { Scale } from 'lucide';
import { useState } from 'preact/hooks';
import type { Balance, GameInfo } from '../generated/protocol';
import { post } from '../lib/api';
import { useAction } from '../lib/hooks';
import { sideTitle } from '../lib/sides';
import { Failure } from '../ui/fields';
import { Icon } from '../ui/Icon';

const percent = (share: number) => `${Math.round(100 * share)}%`;

/** Lets Zen play a file's game against itself, and says what came of it. */
export function BalanceTest({ game, text }: { game: GameInfo; text: string }) {
  const [result, setResult] = useState<Balance>();
  const { busy, error, run } = useAction();
  return (
    <div class="card stack">
      <h2>Is it fair?</h2>
      <p class="muted">
        Zen plays itself in up to 40 very quick games. That shows a lopsided game, but not a small edge: for that,
        download the file and run <code>khagan balance</code>.
      </p>
      <button
        class="button primary"
        onClick={() => run(() => post<Balance>('/workshop/balance', { text }).then(setResult))}
      >
        {busy ? <span class="spinner" /> : <Icon of={Scale} />} {busy ? 'Zen is playing…' : 'Run a balance test'}
      </button>
      <Failure error={error} />
      <div role="status">{result && !busy && <Findings game={game} result={result} />}</div>
    </div>
  );
}

function Findings({ game, result }: { game: GameInfo; result: Balance }) {
  const { games, wins, endings, medianMoves, forcedWin } = result;
  const [low, score, high] = result.whiteScore;
  const [white, black] = [sideTitle(game, 'white'), sideTitle(game, 'black')];
  const favourite = low > 0.5 ? white : high < 0.5 ? black : undefined;
  const parts = [
    [white, wins[0], game.sides[0].shade],
    ['Drawn', games - wins[0] - wins[1], 'drawn'],
    [black, wins[1], game.sides[1].shade],
  ] as const;
  return (
    <div class="stack">
      <h3>{favourite ? `${favourite} has the better of it` : 'These games show no favourite'}</h3>
      {forcedWin && <p class="notice problem">{forcedWin}</p>}
      <div class="shares" aria-hidden="true">
        {parts.map(([, count, shade], index) => (
          <span key={index} class={`share-${shade}`} style={{ flexGrow: count }} />
        ))}
      </div>
      <p class="row spread">
        {parts.map(([name, count], index) => (
          <span key={index}>
            {name}: <b>{count}</b>
          </span>
        ))}
      </p>
      <p>
        {white} scored {percent(score)} in {games} games (95% interval: {percent(low)} to {percent(high)}). A typical
        game took {medianMoves} moves.
      </p>
      <table class="data">
        <thead>
          <tr>
            <th scope="col">How they ended</th>
            <th scope="col">Games</th>
          </tr>
        </thead>
        <tbody>
          {endings.map(([sentence, count]) => (
            <tr key={sentence}>
              <td>{sentence}</td>
              <td>{count}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
