import { ArrowRight } from 'lucide';
import { useState } from 'preact/hooks';
import { kindOf, pieceName } from '../board/model';
import { MoveDiagram } from '../board/MoveDiagram';
import { Piece } from '../board/Piece';
import type { ChartState, GameInfo, PowerChart } from '../generated/protocol';
import { opposite, sideTitle } from '../lib/sides';
import { Choices } from '../ui/fields';
import { Icon } from '../ui/Icon';

/** Choose a copying piece's state and an enemy move, and see what it becomes. */
export function Chart({ game, chart }: { game: GameInfo; chart: PowerChart }) {
  const { letter, side, states, moves } = chart;
  const [now, setNow] = useState(0);
  const [move, setMove] = useState(0);
  const [next = 0, why] = states[now]?.results[move] ?? [];
  const [before, after] = [states[now], states[next]];
  if (!before || !after) return null;

  const tile = (picture: Parameters<typeof Piece>[0]['piece'], label: string) => [
    <span class="tile">
      <Piece game={game} piece={picture} />
    </span>,
    label,
  ];
  const diagram = ({ power, label }: ChartState) => (
    <figure>
      <MoveDiagram
        game={game}
        piece={{ side, letter, power }}
        marks={kindOf(game, power.letter ?? letter)?.diagram ?? []}
      />
      <figcaption>{label}</figcaption>
    </figure>
  );
  const name = pieceName(game, letter);
  return (
    <section class="card power-chart" aria-label={`The ${name}’s power chart`}>
      <div class="stack">
        <h3>The power chart</h3>
        <Choices
          label={`The ${name} is`}
          value={now}
          onChange={setNow}
          options={states.map(({ power, label }, index) => [index, tile({ side, letter, power }, label)])}
        />
        <Choices
          label={`${sideTitle(game, opposite(side))} moves`}
          value={move}
          onChange={setMove}
          options={moves.map((one, index) => [index, tile({ side: opposite(side), letter: one.letter }, one.label)])}
        />
      </div>
      <div class="stack">
        <div class="becomes">
          {diagram(before)}
          <Icon of={ArrowRight} />
          {diagram(after)}
        </div>
        <p class="notice" role="status">
          {why}
        </p>
      </div>
    </section>
  );
}
