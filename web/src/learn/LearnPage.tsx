import { BookOpen, GraduationCap } from 'lucide';
import { MiniBoard } from '../board/MiniBoard';
import type { GameInfo } from '../generated/protocol';
import { path } from '../lib/api';
import { games } from '../lib/catalogue';
import { useTitle } from '../lib/notices';
import { Icon } from '../ui/Icon';
import { isSolved } from './progress';
import '../home/home.css';

/** Every game's rules page and lesson. */
export default function LearnPage() {
  useTitle('Learn');
  return (
    <div class="page">
      <div class="stack">
        <h1>Learn a game</h1>
        <p class="muted">A lesson is a few tasks of a minute each, and then a gentle game against the computer.</p>
      </div>
      <div class="game-cards">
        {games.value.map((game) => (
          <LearnCard key={game.id} game={game} />
        ))}
      </div>
    </div>
  );
}

function LearnCard({ game }: { game: GameInfo }) {
  const { id, title, tasks } = game;
  const solved = tasks.filter((task) => isSolved(id, task)).length;
  return (
    <article class="card game-card" aria-label={title}>
      <MiniBoard game={game} pieces={game.start} />
      <div class="about">
        <h2>{title}</h2>
        <p class="muted">{game.hook}</p>
      </div>
      <div class="actions">
        {tasks.length > 0 && (
          <a class="button primary" href={path`/learn/${id}`}>
            <Icon of={GraduationCap} /> Lesson {solved}/{tasks.length}
          </a>
        )}
        <a class="button" href={path`/rules/${id}`}>
          <Icon of={BookOpen} /> Rules
        </a>
      </div>
    </article>
  );
}
