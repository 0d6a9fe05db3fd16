import type { Switch as Rule } from '../generated/protocol';
import { Switch } from '../ui/fields';
import { Select, Words } from './controls';
import type { FormProps } from './sheet';

const SWITCHES: [Rule, string][] = [
  ['captureAll', 'Capturing every enemy piece wins'],
  ['mustCapture', 'Capturing is compulsory'],
  ['castling', 'Castling'],
  ['enPassant', 'En passant'],
  ['repetition', 'Repeating a position draws'],
  ['noProgress', 'Many moves with no progress draw'],
];

/** The game's name, how it is won and drawn, and the rules that are simply on or off. */
export function RulesForm({ sheet, change }: FormProps) {
  const royal = sheet.pieces.find((piece) => piece.royal);
  const captured = royal?.royal === 'capture';
  const pieces = [['', 'None'] as const, ...sheet.pieces.map(({ letter, name }) => [letter, name] as const)];
  return (
    <div class="stack">
      <Words label="Title" text={sheet.title} field={{ t: 'title' }} />
      <Words label="One line about it" text={sheet.hook} field={{ t: 'hook' }} />
      <div class="field-row">
        <Select
          label="Royal piece"
          value={royal?.letter ?? ''}
          options={pieces}
          onChange={(letter) => change({ t: 'royal', letter: letter || null, captured })}
        />
        {royal && (
          <Select
            label="It is lost by"
            value={royal.royal ?? ''}
            options={[
              ['checkmate', 'Checkmate'],
              ['capture', 'Capture, with no check'],
            ]}
            onChange={(how) => change({ t: 'royal', letter: royal.letter, captured: how === 'capture' })}
          />
        )}
      </div>
      <div class="field-row">
        <Select
          label="Wins on reaching the goal"
          value={sheet.pieces.find((piece) => piece.winsOnGoal)?.letter ?? ''}
          options={pieces}
          onChange={(letter) => change({ t: 'goal', letter: letter || null })}
        />
        <Select
          label="Checks that win"
          value={`${sheet.checks ?? ''}`}
          options={[
            ['', 'None'],
            ...[...new Set([1, 2, 3, 5, sheet.checks ?? 1])].map((count) => [`${count}`, `${count}`] as const),
          ]}
          onChange={(count) => change({ t: 'checks', count: count ? +count : null })}
        />
        <Select
          label="Having no move is"
          value={sheet.stalemate}
          options={[
            ['draw', 'A draw'],
            ['loss', 'A loss'],
            ['win', 'A win'],
          ]}
          onChange={(result) => change({ t: 'stalemate', result })}
        />
      </div>
      <div>
        {SWITCHES.map(([rule, label]) => (
          <Switch
            key={rule}
            label={label}
            on={sheet.switches.includes(rule)}
            onChange={(on) => change({ t: 'switch', rule, on })}
          />
        ))}
      </div>
      <p class="muted small">A new goal is the far rank. The file can say much more than these forms do.</p>
    </div>
  );
}
