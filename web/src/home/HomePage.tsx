import { Cpu, Users } from 'lucide';
import { useState } from 'preact/hooks';
import { MiniBoard } from '../board/MiniBoard';
import type { GameInfo } from '../generated/protocol';
import { path } from '../lib/api';
import { games } from '../lib/catalogue';
import { useTitle } from '../lib/notices';
import { MyTables } from '../lobby/TableList';
import { Icon } from '../ui/Icon';
import { NewGameDialog, type OpponentKind } from './NewGameDialog';
import './home.css';

export default function HomePage() {
  useTitle(undefined);
  const [wanted, setWanted] = useState<{ game: GameInfo; opponent: OpponentKind }>();
  const cards = (featured: boolean) =>
    games.value
      .filter((game) => game.featured === featured)
      .map((game) => <GameCard key={game.id} game={game} onPlay={(opponent) => setWanted({ game, opponent })} />);
  const others = cards(false);
  return (
    <>
      <div class="hero">
        <h1>
          Chess, <em>by other rules</em>
        </h1>
        <p>Pick a game and play at once, with no account. The board explains each rule as you meet it.</p>
      </div>
      <div class="page home">
        <MyTables />
        <section class="game-cards featured" aria-label="House games">
          {cards(true)}
        </section>
        {others.length > 0 && (
          <section class="stack">
            <h2>More games</h2>
            <div class="game-cards">{others}</div>
          </section>
        )}
        <p class="muted small colophon">
          Khagan is free software. Pieces from game-icons.net, CC BY 3.0. <a href="/credits">Credits</a>
        </p>
      </div>
      {wanted && <NewGameDialog {...wanted} onClose={() => setWanted(undefined)} />}
    </>
  );
}

function GameCard({ game, onPlay }: { game: GameInfo; onPlay: (opponent: OpponentKind) => void }) {
  const Title = game.featured ? 'h2' : 'h3';
  return (
    <article class="card game-card" aria-label={game.title}>
      <MiniBoard game={game} pieces={game.start} label={`The start of ${game.title}`} />
      <div class="about">
        <Title>{game.title}</Title>
        <p class="muted">{game.hook}</p>
        <p class="row learn-links">
          <a href={path`/rules/${game.id}`}>Rules</a>
          {game.tasks.length > 0 && <a href={path`/learn/${game.id}`}>Learn by playing</a>}
        </p>
      </div>
      <div class="actions">
        <button class={`button whole-card${game.featured ? ' primary' : ''}`} onClick={() => onPlay('zen')}>
          <Icon of={Cpu} /> Play Zen
        </button>
        <button class="button" onClick={() => onPlay('friend')}>
          <Icon of={Users} /> A friend
        </button>
      </div>
    </article>
  );
}
