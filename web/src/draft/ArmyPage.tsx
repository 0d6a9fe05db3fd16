import { Dices, RotateCcw, Save } from 'lucide';
import { useEffect, useState } from 'preact/hooks';
import type { Armoury, ArmyTrial, GameInfo, NamedArmy, NewArmy, TriedArmy } from '../generated/protocol';
import { ApiError, get, path, post } from '../lib/api';
import { useLatest, useLoad } from '../lib/hooks';
import { toast, useTitle } from '../lib/notices';
import { navigate, useRewrite, type PageProps } from '../lib/router';
import { ofSide } from '../lib/sides';
import { Dialog } from '../ui/Dialog';
import { Switch } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { Loaded } from '../ui/Loaded';
import { loadArmoury, usualTerms } from './ArmouryPage';
import { armouryPath, type Army, type Terms } from './army';
import { ArmyStage } from './ArmyStage';
import { LimitField } from './LimitField';
import { newSeed } from './useDraft';
import { useEdits } from './useEdits';

/** The editor's work, which the history keeps through a reload or Back. */
interface Work {
  name: string;
  army: Army;
  terms: Terms;
  was?: NamedArmy;
}

const tryOn = (game: GameInfo, terms: Terms, trial: ArmyTrial) =>
  post<TriedArmy>(armouryPath(game.id, 'try', terms), trial);

async function loadArmy({ params, query }: PageProps) {
  const kept = (history.state as { armyWork?: Work } | null)?.armyWork;
  const { game, armoury } = await loadArmoury(params.game);
  const side = game.draft?.sides.find((other) => other === params.side);
  if (!side) throw new Error('That side has nothing to draft.');
  const own = armoury.armies.filter((army) => army.side === side);
  const saved = own.find((army) => army.name === query.get('name'));
  let number = own.length + 1;
  while (own.some((army) => army.name === `Army ${number}`)) number++;
  const was = saved && { name: saved.name, army: saved.army };
  const work: Work = kept ?? { name: `Army ${number}`, army: {}, ...was, terms: usualTerms(game), was };
  return { game, work, tried: await tryOn(game, work.terms, { side, army: work.army, mending: true }) };
}

/** The army editor: a draft with no opponent and no hurry. */
export default function ArmyPage(props: PageProps) {
  useTitle('Army editor');
  const first = useLoad(() => loadArmy(props), [props.params.game, props.params.side]);
  return <Loaded from={first}>{(loaded) => <Editor {...loaded} />}</Loaded>;
}

function Editor({ game, work, tried: first }: Awaited<ReturnType<typeof loadArmy>>) {
  const [{ view, extras, unfit }, setTried] = useState(first);
  const [terms, setTerms] = useState(work.terms);
  const [name, setName] = useState(work.name);
  const [clash, setClash] = useState(false);
  const { side } = view;
  const edits = useEdits<Army>(view.army);
  const isUnfit = useLatest(unfit !== null);
  const rewrite = useRewrite();
  const back = path`/armoury/${game.id}`;
  useEffect(() => rewrite(undefined, { armyWork: { ...work, name, army: view.army, terms } }), [name, view, terms]);

  // An army that does not fit takes any pick, as mending it may need several.
  async function submit(army: Army, on = terms, trial: Partial<ArmyTrial> = {}) {
    const tried = await tryOn(game, on, { side, army, mending: isUnfit.current, ...trial });
    setTried(tried);
    isUnfit.current = tried.unfit !== null;
    return tried.view.army;
  }

  function changeTerms(next: Terms) {
    // Other terms may have another default army, which an untouched one should follow.
    const untouched = view.areas.every((area) => area.slots.every((slot) => slot.letter === slot.default));
    setTerms(next);
    edits.run((army) => submit(untouched && !work.was ? {} : army, next, { mending: true }));
  }

  const isNameInUse = async () =>
    (await get<Armoury>(armouryPath(game.id))).armies.some(
      (other) => other.side === side && other.name === name.trim(),
    );

  const save = (replace: boolean) =>
    edits.run(async (army) => {
      try {
        await post(armouryPath(game.id, 'save'), { side, name, army, replace, was: work.was } satisfies NewArmy);
      } catch (error) {
        if (!(error instanceof ApiError && error.code === 'conflict' && (await isNameInUse()))) throw error;
        setClash(true);
        return army;
      }
      toast(`Saved “${name.trim()}”.`);
      rewrite(undefined, { armyWork: { name, army, terms, was: { name: name.trim(), army } } });
      navigate(back);
      return army;
    });

  const range = view.price && game.draft?.priceLimit;
  return (
    <ArmyStage
      {...{ game, view, extras, submit }}
      edits={{
        ...edits,
        refusal: edits.refusal ?? (unfit === null ? undefined : `It does not fit this table. ${unfit}`),
      }}
      others={game.start.filter((piece) => piece.side === side && !isDrafted(piece.square, view.army, extras))}
      hidden={[]}
      top={
        <form class="card draft-header" onSubmit={(event) => (event.preventDefault(), save(false))}>
          <h1 class="unseen">An army for {ofSide(game.sides, side).name}</h1>
          <input
            class="input army-name"
            aria-label="The army’s name"
            required
            maxLength={24}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
          <button class="button primary">
            <Icon of={Save} /> Save
          </button>
        </form>
      }
      before={
        <div class="army-picks">
          <button class="button small" onClick={() => edits.run(() => submit({}, terms, { seed: newSeed() }))}>
            <Icon of={Dices} /> Surprise me
          </button>
          <button class="button small" onClick={() => edits.run(() => submit({}))}>
            <Icon of={RotateCcw} /> Default
          </button>
          {clash && (
            <Clash
              name={name.trim()}
              isOwn={name.trim() === work.was?.name}
              onReplace={() => save(true)}
              onClose={() => setClash(false)}
            />
          )}
        </div>
      }
      aside={
        <div class="card stack">
          <h2>Prepare for this table</h2>
          {range && (
            <LimitField
              {...{ game, range }}
              limit={terms.limit ?? range.default}
              onChange={(limit) => changeTerms({ ...terms, limit })}
            />
          )}
          {usualTerms(game).collection && (
            <Switch
              label="Only pieces that I own"
              on={terms.collection}
              onChange={(collection) => changeTerms({ ...terms, collection })}
            />
          )}
          {extras.some((extra) => extra.side === side) && (
            <p class="muted small">If a table has fewer squares for you, your picks move to the nearest ones.</p>
          )}
          <a href={back}>Back to the armoury</a>
        </div>
      }
    />
  );
}

const isDrafted = (square: string, army: Army, extras: TriedArmy['extras']) =>
  square in army || extras.some((extra) => extra.squares.includes(square));

interface ClashProps {
  name: string;
  /** The name is that of the army that was opened. */
  isOwn: boolean;
  onReplace: () => void;
  onClose: () => void;
}

function Clash({ name, isOwn, onReplace, onClose }: ClashProps) {
  return (
    <Dialog title={isOwn ? 'There are two versions' : 'That name is in use'} onClose={onClose}>
      <p>
        {isOwn
          ? `“${name}” has been changed in another tab or on another device.`
          : `Another army is saved as “${name}”.`}{' '}
        Replace it, or give this one another name and keep both.
      </p>
      <div class="row">
        <button class="button primary" autofocus onClick={onClose}>
          Choose another name
        </button>
        <button class="button danger" onClick={() => (onClose(), onReplace())}>
          Replace it
        </button>
      </div>
    </Dialog>
  );
}
