import { Dices, RotateCcw, Save } from 'lucide';
import { useState } from 'preact/hooks';
import type { ArmyTrial, DraftSettings, GameInfo, TriedArmy } from '../generated/protocol';
import { path, post } from '../lib/api';
import { useLoad } from '../lib/hooks';
import { toast, useTitle } from '../lib/notices';
import { navigate, type PageProps } from '../lib/router';
import { ofSide } from '../lib/sides';
import { me } from '../lib/site';
import { Switch } from '../ui/fields';
import { Icon } from '../ui/Icon';
import { Loaded } from '../ui/Loaded';
import { loadArmoury } from './ArmouryPage';
import { armouryPath, type Army } from './army';
import { ArmyStage } from './ArmyStage';
import { LimitField } from './LimitField';
import { newSeed } from './useDraft';
import { useEdits } from './useEdits';

type Terms = Pick<DraftSettings, 'limit' | 'collection'>;

const tryOn = (game: GameInfo, terms: Terms, trial: ArmyTrial) =>
  post<TriedArmy>(armouryPath(game.id, 'try', terms), trial);

async function loadArmy({ params, query }: PageProps) {
  const { game, armoury } = await loadArmoury(params.game);
  const side = game.draft?.sides.find((other) => other === params.side);
  if (!side) throw new Error('That side has nothing to draft.');
  const own = armoury.armies.filter((army) => army.side === side);
  const saved = own.find((army) => army.name === query.get('name'));
  const range = game.draft?.priceLimit;
  const terms: Terms = { limit: range ? Math.max(range.default, saved?.price ?? 0) : null, collection: false };
  const tried = await tryOn(game, terms, { side, army: saved && !saved.unfit ? saved.army : {} });
  let number = own.length + 1;
  while (own.some((army) => army.name === `Army ${number}`)) number++;
  return { game, terms, tried, name: saved?.name ?? `Army ${number}` };
}

/** The army editor: a draft with no opponent and no hurry. */
export default function ArmyPage(props: PageProps) {
  useTitle('Army editor');
  const first = useLoad(() => loadArmy(props), [props.params.game, props.params.side]);
  return <Loaded from={first}>{(loaded) => <Editor {...loaded} />}</Loaded>;
}

function Editor({ game, ...first }: Awaited<ReturnType<typeof loadArmy>>) {
  const [{ view, extras }, setTried] = useState(first.tried);
  const [terms, setTerms] = useState(first.terms);
  const [name, setName] = useState(first.name);
  const { side } = view;
  const edits = useEdits<Army>(view.army);
  const back = path`/armoury/${game.id}`;

  async function submit(army: Army, on = terms, seed?: number) {
    const tried = await tryOn(game, on, { side, army, seed });
    setTried(tried);
    return tried.view.army;
  }
  // If the army does not meet the new terms, the line says why, and the next pick may mend it.
  const changeTerms = (next: Terms) => (setTerms(next), edits.run((army) => submit(army, next)));

  async function save(army: Army) {
    await post(armouryPath(game.id, 'save'), { side, name, army });
    toast(`Saved “${name.trim()}”.`);
    navigate(back);
    return army;
  }

  const range = view.price && game.draft?.priceLimit;
  return (
    <ArmyStage
      {...{ game, view, extras, edits, submit }}
      others={game.start.filter((piece) => piece.side === side && !(piece.square in view.army))}
      hidden={[]}
      top={
        <form class="card draft-header" onSubmit={(event) => (event.preventDefault(), edits.run(save))}>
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
          <button class="button small" onClick={() => edits.run(() => submit({}, terms, newSeed()))}>
            <Icon of={Dices} /> Surprise me
          </button>
          <button class="button small" onClick={() => edits.run(() => submit({}))}>
            <Icon of={RotateCcw} /> Default
          </button>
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
          {game.draft?.collection && me.value?.kind !== 'guest' && (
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
