import { Check, Dices, RotateCcw } from 'lucide';
import { Board } from '../../../src/board/Board';
import type { Mark } from '../../../src/board/model';
import { Stage } from '../../../src/board/Stage';
import { ArmyStage } from '../../../src/draft/ArmyStage';
import { DraftLine } from '../../../src/draft/parts';
import { SupersStage } from '../../../src/draft/SupersStage';
import { useEdits, type Edits } from '../../../src/draft/useEdits';
import type { Side } from '../../../src/generated/protocol';
import { useShortcuts } from '../../../src/lib/hooks';
import { ofSide, opposite, SIDES } from '../../../src/lib/sides';
import { Icon } from '../../../src/ui/Icon';
import type { Army, Draft } from '../draft.js';
import { About, ZenProblem } from './parts';
import type { Choice, Table } from './table';

interface Props {
  table: Table;
  draft: Draft;
  choice: Choice;
}

/** The armies and then the Supers, one side after the other and with no clock. */
export function Drafting({ table, phase }: { table: Table; phase: { draft: Draft; choices: [Choice, ...Choice[]] } }) {
  const props = { table, phase, draft: phase.draft, choice: phase.choices[0] };
  if (table.isZen(props.choice.side)) return <Waiting {...props} />;
  return props.choice.stage === 'armies' ? <Armies {...props} /> : <Supers {...props} />;
}

const squaresOf = (draft: Draft, side: Side) => Object.keys(draft.army(side));
const piecesOutside = (draft: Draft, squares: string[]) =>
  draft.pieces().filter(({ square }) => !squares.includes(square));

function Armies({ table, draft, choice }: Props) {
  const { side } = choice;
  const view = draft.armyView(side);
  const edits = useEdits<Army>(view.army);
  async function submit(army: Army | Promise<Army>) {
    draft.setArmy(side, await army);
    table.redraw();
    return draft.army(side);
  }
  const hidden = squaresOf(draft, opposite(side));
  return (
    <ArmyStage
      {...{ view, edits, submit, hidden }}
      game={table.info}
      extras={draft.extras()}
      others={piecesOutside(draft, [...hidden, ...squaresOf(draft, side)])}
      top={<Header {...{ table, choice, edits }} title="Draft your army" />}
      before={
        <div class="army-picks" role="group" aria-label="Whole armies">
          <button class="button small" onClick={() => edits.run(() => submit(table.zen.chooseArmy(draft, side)))}>
            <Icon of={Dices} /> Surprise me
          </button>
          <button class="button small" onClick={() => edits.run(() => submit({}))}>
            <Icon of={RotateCcw} /> Default
          </button>
        </div>
      }
      aside={<About table={table} />}
    />
  );
}

function Supers({ table, draft, choice }: Props) {
  const { side } = choice;
  const view = draft.supersView(side);
  const edits = useEdits(view.given);
  async function submit(squares: string[] | 'suggest') {
    draft.setSupers(side, squares === 'suggest' ? await table.zen.chooseSupers(draft, side) : squares);
    table.redraw();
    return draft.supers(side);
  }
  return (
    <SupersStage
      {...{ view, edits, submit }}
      game={table.info}
      position={{ pieces: draft.pieces() }}
      top={<Header {...{ table, choice, edits }} title="Give out Supers" />}
      aside={<About table={table} />}
    />
  );
}

function Header<T>({ table, choice, edits, title }: Omit<Props, 'draft'> & { edits: Edits<T>; title: string }) {
  // It waits its turn behind the picks that Zen is still making.
  const ready = () => edits.run((value) => Promise.resolve().then(() => (table.confirm(choice), value)));
  useShortcuts({ r: ready });
  return (
    <header class="card draft-header">
      <div class="draft-title">
        <h2>{title}</h2>
        <p class="muted small" role="status">
          You are {ofSide(table.info.sides, choice.side).name}
        </p>
      </div>
      <div class="draft-buttons">
        <button class="button primary final" onClick={ready}>
          <Icon of={Check} /> Ready
        </button>
      </div>
    </header>
  );
}

function Waiting({ table, draft, choice }: Props) {
  const game = table.info;
  const hidden = choice.stage === 'armies' ? SIDES.flatMap((side) => squaresOf(draft, side)) : [];
  const marks = hidden.map((square): Mark => ({ square, tone: 'faint', hatched: true, label: 'secret' }));
  const pieces = piecesOutside(draft, hidden);
  return (
    <Stage
      game={game}
      board={<Board {...{ game, marks }} position={{ pieces }} orientation={opposite(choice.side)} />}
      line={<DraftLine>Zen is choosing for {ofSide(game.sides, choice.side).name}…</DraftLine>}
      panel={<ZenProblem table={table} />}
      aside={<About table={table} />}
    />
  );
}
