import type { GameInfo, PriceLimit } from '../generated/protocol';
import { limitTitle } from '../lib/tables';
import './limit-field.css';

interface LimitProps {
  game: GameInfo;
  range: PriceLimit;
  limit: number;
  onChange: (limit: number) => void;
}

export function LimitField({ game, range, limit, onChange }: LimitProps) {
  return (
    <label class="limit-field">
      <span class="label">{limitTitle(game)}</span>
      <b aria-hidden="true">{limit}</b>
      <input
        type="range"
        min={range.least}
        max={range.most}
        value={limit}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
    </label>
  );
}
