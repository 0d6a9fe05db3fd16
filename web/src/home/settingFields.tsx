// Fields for a table's settings, which a new game and a new arena share.
import { useState } from 'preact/hooks';
import { pieceName } from '../board/model';
import { Piece } from '../board/Piece';
import type { GameInfo, OptionInfo } from '../generated/protocol';
import { findGame, games } from '../lib/catalogue';
import { capitalised } from '../lib/sides';
import { clockWords } from '../lib/tables';
import { Choices, TextField } from '../ui/fields';
import './new-game.css';

/** Up to this many values are shown side by side, and more in a list. */
const MOST_TILES = 4;

export function GameField({ game, onChange }: { game: GameInfo; onChange: (game: GameInfo) => void }) {
  return (
    <label class="field">
      <span class="label">Game</span>
      <select class="input" value={game.id} onChange={(event) => onChange(findGame(event.currentTarget.value) ?? game)}>
        {games.value.map(({ id, title }) => (
          <option key={id} value={id}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}

interface ClockProps {
  clocks: string[];
  /** Any other clock may be typed. */
  custom: boolean;
  clock: string;
  onChange: (clock: string) => void;
}

export function ClockField({ clocks, custom, clock, onChange }: ClockProps) {
  const [wantsOther, setWantsOther] = useState(false);
  const other = custom && (wantsOther || !clocks.includes(clock));
  const [minutes = '', seconds = ''] = clock.split('+');
  function choose(value: string) {
    setWantsOther(value === 'other');
    onChange(value !== 'other' ? value : clock === 'none' ? '20+5' : clock);
  }
  const number = (label: string, value: string, min: number, write: (value: string) => string) => (
    <TextField
      label={label}
      type="number"
      required
      min={min}
      max={180}
      value={value}
      onInput={(event) => onChange(write(event.currentTarget.value))}
    />
  );
  return (
    <div class="stack clocks">
      <Choices
        label="Clock (minutes + seconds a move)"
        value={other ? 'other' : clock}
        onChange={choose}
        options={[
          ...clocks.map((value) => [value, clockWords(value)] as const),
          ...(custom ? [['other', 'Other'] as const] : []),
        ]}
      />
      {other && (
        <div class="side-by-side">
          {number('Minutes', minutes, 1, (value) => `${value}+${seconds}`)}
          {number('Seconds a move', seconds, 0, (value) => `${minutes}+${value}`)}
        </div>
      )}
    </div>
  );
}

interface OptionsProps {
  game: GameInfo;
  options: Record<string, string>;
  onChange: (options: Record<string, string>) => void;
}

export function OptionFields({ game, options, onChange }: OptionsProps) {
  if (game.options.length === 0) return null;
  return (
    <details>
      <summary class="label">Rule options</summary>
      <div class="stack rule-options">
        {game.options.map((option) => (
          <OptionField
            key={option.key}
            {...{ game, option }}
            value={options[option.key] ?? option.default}
            onChange={(value) => onChange({ ...options, [option.key]: value })}
          />
        ))}
      </div>
    </details>
  );
}

interface OptionProps {
  game: GameInfo;
  option: OptionInfo;
  value: string;
  onChange: (value: string) => void;
}

export function OptionField(props: OptionProps) {
  const { option, value, onChange } = props;
  if (option.choices.length === 0) return <LetterList {...props} />;
  if (option.choices.length <= MOST_TILES) {
    const choices = option.choices.map((choice) => [choice, capitalised(choice)] as const);
    return <Choices label={option.title} value={value} onChange={onChange} options={choices} />;
  }
  return (
    <label class="field">
      <span class="label">{option.title}</span>
      <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {option.choices.map((choice) => (
          <option key={choice}>{choice}</option>
        ))}
      </select>
    </label>
  );
}

function LetterList({ game, option, value, onChange }: OptionProps) {
  const has = (letter: string) => value === 'all' || (value !== 'none' && value.includes(letter));
  const toggled = (letter: string) =>
    option.letters.filter((other) => has(other) !== (other === letter)).join('') || 'none';
  return (
    <fieldset class="field">
      <legend class="label">{option.title}</legend>
      <div class="choices letters">
        {option.letters.map((letter) => (
          <label key={letter} class="choice" title={pieceName(game, letter)}>
            <input
              type="checkbox"
              aria-label={pieceName(game, letter)}
              checked={has(letter)}
              onChange={() => onChange(toggled(letter))}
            />
            <Piece game={game} piece={{ side: 'white', letter }} />
          </label>
        ))}
      </div>
    </fieldset>
  );
}
