import { Cpu, GraduationCap } from 'lucide';
import { useState } from 'preact/hooks';
import type { Guide } from '../generated/protocol';
import { NewGameDialog } from '../home/NewGameDialog';
import { path } from '../lib/api';
import { useTitle } from '../lib/notices';
import type { PageProps } from '../lib/router';
import { Icon } from '../ui/Icon';
import { Loaded } from '../ui/Loaded';
import { refereeOf, useGuide } from './referee';
import { Rules } from './Rules';

export default function RulesPage({ params }: PageProps) {
  return <Loaded from={useGuide(params.id ?? '')}>{(guide) => <Page guide={guide} />}</Loaded>;
}

function Page({ guide }: { guide: Guide }) {
  const { game } = guide;
  const [playing, setPlaying] = useState(false);
  useTitle(`The rules of ${game.title}`);
  const hasLesson = guide.tasks.length > 0;
  const actions = (
    <>
      {hasLesson && (
        <a class="button primary" href={path`/learn/${game.id}`}>
          <Icon of={GraduationCap} /> Learn by playing
        </a>
      )}
      <button class={`button${hasLesson ? '' : ' primary'}`} onClick={() => setPlaying(true)}>
        <Icon of={Cpu} /> Play Zen
      </button>
    </>
  );
  return (
    <div class="page">
      <Rules guide={guide} referee={refereeOf({ game: game.id })} actions={actions} />
      {playing && <NewGameDialog game={game} onClose={() => setPlaying(false)} />}
    </div>
  );
}
