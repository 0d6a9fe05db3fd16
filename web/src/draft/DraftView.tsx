import { Dices, RotateCcw } from 'lucide';
import { useEffect } from 'preact/hooks';
import { Board } from '../board/Board';
import type { Mark } from '../board/model';
import { Stage } from '../board/Stage';
import type { Armoury, ArmyView, DraftView as Draft, SavedArmy, SupersView } from '../generated/protocol';
import { get } from '../lib/api';
import { useLoad, useShortcuts } from '../lib/hooks';
import { announce } from '../lib/notices';
import { ofSide, opposite, sideTitle } from '../lib/sides';
import { playSound } from '../lib/sound';
import { About } from '../table/About';
import { Actions } from '../table/Actions';
import type { LiveTable } from '../table/useTable';
import { Icon } from '../ui/Icon';
import { armouryPath, type Army } from './army';
import { ArmyStage } from './ArmyStage';
import { DraftHeader } from './DraftHeader';
import { DraftLine } from './parts';
import { SupersStage } from './SupersStage';
import { newSeed, useDraft, type DraftChoice, type LiveDraft } from './useDraft';
import { useEdits } from './useEdits';

/** A table whose armies or Supers are being chosen, for a player or a spectator. */
export function DraftView({ live, draft }: { live: LiveTable; draft: Draft }) {
  const at = useDraft(live, draft);
  useStageNews(draft);
  const army = at.draft.armies.find((view) => view.side === at.side);
  const supers = at.draft.supers.find((view) => view.side === at.side && view.holders.length > 0);
  if (army) return <Drafting key={at.side} at={at} view={army} />;
  if (supers) return <Arming key={at.side} at={at} view={supers} />;
  return <Watching at={at} />;
}

function useStageNews({ stage, timer }: Draft): void {
  useEffect(() => {
    const time = timer ? ` ${Math.round(timer.ms[0] / 1000)} seconds.` : '';
    if (stage === 'supers') playSound('notice');
    announce(`${stage === 'armies' ? 'The draft has begun.' : 'Both armies are shown, and Supers are given.'}${time}`);
  }, [stage]);
}

const publicPieces = ({ live, draft }: LiveDraft) =>
  live.position.pieces.filter((piece) => !draft.hidden.flat().includes(piece.square));

function Drafting({ at, view }: { at: LiveDraft; view: ArmyView }) {
  const { live, draft, choose } = at;
  const { game, table } = live;
  const { side } = view;
  const edits = useEdits<Army>(view.army);
  const armyAfter = async (choice: DraftChoice) =>
    (await choose(choice))?.armies.find((own) => own.side === side)?.army ?? view.army;
  const submit = (army: Army) => armyAfter({ do: 'army', army });
  const take = (army: Army) => edits.run(() => submit(army));

  const armoury = useLoad(() => get<Armoury>(armouryPath(game.id, '', table.settings.draft)), []);
  const saved = armoury.value?.armies.filter((army) => army.side === side) ?? [];
  const inOrder = saved.toSorted((one, other) => Number(!!one.unfit) - Number(!!other.unfit));
  const takeSaved = ({ name, army, unfit }: SavedArmy) =>
    unfit ? edits.run(() => Promise.reject(new Error(`“${name}” does not fit. ${unfit}`))) : take(army);
  useShortcuts(Object.fromEntries(inOrder.map((one, index) => [index + 1, () => takeSaved(one)])));

  return (
    <ArmyStage
      {...{ game, view, edits, submit }}
      extras={draft.extras}
      others={publicPieces(at)}
      hidden={ofSide(draft.hidden, opposite(side))}
      top={
        <DraftHeader
          at={at}
          title={table.you.length > 1 ? `${sideTitle(game, side)} drafts` : 'Draft your army'}
          afterPicks={(action) => edits.run((army) => action().then(() => army))}
        />
      }
      before={
        <div class="army-picks" role="group" aria-label="Whole armies">
          {armoury.error && (
            <button class="button small saved" title={armoury.error} onClick={armoury.reload}>
              Your armies did not load. Try again
            </button>
          )}
          {inOrder.map((one) => (
            <button
              key={one.name}
              class={`button small saved${one.unfit ? ' unfit' : ''}`}
              title={one.unfit ?? undefined}
              onClick={() => takeSaved(one)}
            >
              {one.name} {one.price !== null && <span class="small">{one.price}</span>}
            </button>
          ))}
          <button
            class="button small"
            onClick={() => edits.run(() => armyAfter({ do: 'suggest', stage: 'armies', seed: newSeed() }))}
          >
            <Icon of={Dices} /> Surprise me
          </button>
          <button class="button small" onClick={() => take({})}>
            <Icon of={RotateCcw} /> Default
          </button>
        </div>
      }
      after={<Actions live={live} />}
      aside={<About live={live} />}
    />
  );
}

function Arming({ at, view }: { at: LiveDraft; view: SupersView }) {
  const { live, choose } = at;
  const { game, position, table } = live;
  const edits = useEdits(view.given);
  async function submit(squares: string[] | 'suggest') {
    const draft = await choose(
      squares === 'suggest' ? { do: 'suggest', stage: 'supers', seed: newSeed() } : { do: 'supers', squares },
    );
    return draft?.supers.find((own) => own.side === view.side)?.given ?? [];
  }
  return (
    <SupersStage
      {...{ game, position, view, edits, submit }}
      top={
        <DraftHeader
          at={at}
          title={table.you.length > 1 ? `${sideTitle(game, view.side)}’s Supers` : 'Give out Supers'}
          afterPicks={(action) => edits.run((given) => action().then(() => given))}
        />
      }
      after={<Actions live={live} />}
      aside={<About live={live} />}
    />
  );
}

/** For a spectator, or a player who has no Super to give. */
function Watching({ at }: { at: LiveDraft }) {
  const { live, draft, side } = at;
  const { game } = live;
  const marks = draft.hidden.flat().map((square): Mark => ({ square, tone: 'faint', hatched: true, label: 'secret' }));
  const armies = draft.stage === 'armies';
  return (
    <Stage
      game={game}
      top={<DraftHeader at={at} title={armies ? 'The draft' : 'Supers'} />}
      board={<Board {...{ game, marks }} position={{ pieces: publicPieces(at) }} orientation={side} />}
      line={
        <DraftLine>
          {armies
            ? ['Each army is secret until both are chosen.', ...draft.extras.map((extra) => extra.text)].join(' ')
            : `${side ? 'You have no Super to give. ' : ''}These are the armies. Their Supers show once the game begins.`}
        </DraftLine>
      }
      panel={<Actions live={live} />}
      aside={<About live={live} />}
    />
  );
}
