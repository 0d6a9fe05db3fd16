import { Eraser, Lock } from 'lucide';
import { useId } from 'preact/hooks';
import { pieceName } from '../board/model';
import { Piece } from '../board/Piece';
import type { AreaView, ArmyView, ExtraView, GameInfo, Recruit, Tally } from '../generated/protocol';
import { Icon } from '../ui/Icon';

interface Props {
  game: GameInfo;
  view: ArmyView;
  area: AreaView;
  extras: ExtraView[];
  chosen: string | undefined;
  onChoose: (letter: string) => void;
}

/** The pieces that one area takes, under what it has used of its limit. */
export function Palette({ game, view, area, extras, chosen, onChoose }: Props) {
  const id = useId();
  const price = area.priced ? view.price : null;
  const tally = price ?? area.replaced;
  const thresholds = price ? extras.filter((extra) => extra.side !== view.side).map((extra) => extra.from) : [];
  const canEmpty = area.slots.some((slot) => slot.choices.includes(''));
  const radio = (letter: string, label: string) => (
    <input type="radio" name={id} aria-label={label} checked={chosen === letter} onChange={() => onChoose(letter)} />
  );
  return (
    <div class="palette" role="radiogroup" aria-label={area.title} aria-describedby={id}>
      <div class="palette-head">
        <h2>{area.title}</h2>
        {tally && <Meter {...{ tally, thresholds }} label={price ? 'Price' : 'Replaced'} />}
      </div>
      <div class="recruits">
        {area.recruits.map((recruit) => (
          <label key={recruit.letter} class="choice recruit" title={wordsFor(game, recruit, area.priced)}>
            {radio(recruit.letter, wordsFor(game, recruit, area.priced))}
            <Piece game={game} piece={{ side: view.side, letter: recruit.letter }} />
            <b aria-hidden="true">
              {!recruit.owned ? <Icon of={Lock} /> : area.priced ? recruit.price : fraction(recruit.picked)}
            </b>
            <span class="recruit-name" aria-hidden="true">
              {pieceName(game, recruit.letter)}
            </span>
          </label>
        ))}
        {canEmpty && (
          <label class="choice recruit" title="Empty a square">
            {radio('', 'Empty a square')}
            <span class="eraser">
              <Icon of={Eraser} />
            </span>
            <b aria-hidden="true">0</b>
            <span class="recruit-name" aria-hidden="true">
              Empty
            </span>
          </label>
        )}
      </div>
      <p id={id} class="unseen">
        {area.rule}
      </p>
    </div>
  );
}

const fraction = (tally: Tally | null) => tally && `${tally.used}/${tally.most}`;

function wordsFor(game: GameInfo, { letter, price, owned, picked }: Recruit, priced: boolean): string {
  const facts = [priced && `price ${price}`, picked && `${picked.used} of ${picked.most}`, !owned && 'not unlocked'];
  return [pieceName(game, letter), ...facts].filter(Boolean).join(', ');
}

/** `thresholds` are the prices from which the enemy gets more squares. */
function Meter({ tally: { used, most }, label, thresholds }: { tally: Tally; label: string; thresholds: number[] }) {
  const share = (value: number) => `${Math.min(100, (100 * value) / Math.max(most, 1))}%`;
  return (
    <div class="tally" role="meter" aria-label={label} aria-valuemin={0} aria-valuemax={most} aria-valuenow={used}>
      <span class="tally-track">
        <span class="tally-fill" style={{ width: share(used) }} />
        {thresholds.map((from) => from <= most && <i key={from} style={{ left: share(from - 0.5) }} />)}
      </span>
      <span>
        <span class="muted small">{label}</span> <b class={used > most ? 'bad' : undefined}>{used}</b>/{most}
      </span>
    </div>
  );
}
