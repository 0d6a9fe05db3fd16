import { BookOpen } from 'lucide';
import { useMemo, useState } from 'preact/hooks';
import type { Line, Referee } from '../../../src/learn/referee';
import { Rules } from '../../../src/learn/Rules';
import { capitalised } from '../../../src/lib/sides';
import { Summary } from '../../../src/table/Summary';
import { Dialog } from '../../../src/ui/Dialog';
import { Icon } from '../../../src/ui/Icon';
import { Game } from '../game.js';
import type { Variant } from '../variant.js';
import type { Table } from './table';

export function Problem({ title, text, retry }: { title: string; text: string; retry: () => void }) {
  return (
    <div class="notice problem stack" role="alert">
      <b>{title}</b>
      <p>{capitalised(text)}</p>
      <button class="button small" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

export function ZenProblem({ table }: { table: Table }) {
  const text = table.failure.value;
  return text ? <Problem title="Zen can’t play" text={text} retry={() => table.goOn()} /> : null;
}

/** The game's name, its rules in short, and the way to all of them. */
export function About({ table: { info, setup } }: { table: Table }) {
  const [open, setOpen] = useState(false);
  return (
    <div class="card stack about-game">
      <div class="row spread">
        <h2>{info.title}</h2>
        <button class="button small" onClick={() => setOpen(true)}>
          <Icon of={BookOpen} /> All the rules
        </button>
      </div>
      {info.summary.length > 0 && <Summary game={info} />}
      {open && <AllRules variant={setup.variant} onClose={() => setOpen(false)} />}
    </div>
  );
}

function refereeOf(variant: Variant): Referee {
  function replay({ fen, options, moves }: Line): Game {
    const game = new Game(variant, { fen, options });
    for (const move of moves) game.play(move);
    return game;
  }
  return {
    view: (line) => Promise.resolve().then(() => replay(line).view()),
    why: (line, from, to) => Promise.resolve().then(() => replay(line).explain(from + to)),
  };
}

function AllRules({ variant, onClose }: { variant: Variant; onClose: () => void }) {
  const guide = useMemo(() => variant.guide(), [variant]);
  return (
    <Dialog title="The rules" onClose={onClose}>
      <Rules guide={guide} referee={refereeOf(variant)} />
      <p class="muted small">
        This board is Khagan, free software under the GPL. Its pieces are drawn from the icons of{' '}
        <a href="https://game-icons.net">game-icons.net</a>, by Lorc, Delapouite, Skoll and others, under{' '}
        <a href="https://creativecommons.org/licenses/by/3.0/">CC BY 3.0</a>.
      </p>
    </Dialog>
  );
}
