import type { GameInfo, NewDraft, Odds } from '../generated/protocol';

interface Props {
  game: GameInfo;
  options: Record<string, string>;
  draft?: NewDraft;
  zen: boolean;
  onAllOpen: () => void;
}

function fits(odds: Odds, { game, options, draft }: Props): boolean {
  const [least, most] = odds.priceLimits ?? [-Infinity, Infinity];
  const limit = draft?.limit ?? game.draft?.priceLimit?.default ?? 0;
  const same = game.options.every(
    ({ key, default: usual }) => (options[key] ?? usual) === (odds.options[key] ?? usual),
  );
  return same && odds.collection === !!draft?.collection && least <= limit && limit <= most;
}

/** How even the sides are at a table with these settings, if that has been measured. */
export function OddsLine(props: Props) {
  if (props.zen && props.draft?.collection) {
    // On a phone, that setting is far below.
    return (
      <p class="small notice row spread">
        Zen owns every piece and Super, so this is no even game.
        <button type="button" class="button small" onClick={props.onAllOpen}>
          Choose All open
        </button>
      </p>
    );
  }
  const odds = props.game.odds.findLast((other) => fits(other, props));
  if (!odds) return null;
  return (
    <p class={`small ${odds.harder ? 'notice' : 'muted'}`}>
      {odds.collection && `${odds.when}. `}
      {odds.text}
    </p>
  );
}
