import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { TextField } from '../ui/fields';

interface SelectProps {
  label: string;
  value: string;
  options: (readonly [value: string, label: string])[];
  onChange: (value: string) => void;
}

export function Select({ label, value, options, onChange }: SelectProps) {
  const id = useId();
  return (
    <div class="field">
      <label class="label" for={id}>
        {label}
      </label>
      <select id={id} class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, text]) => (
          <option key={option} value={option}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A line of text that is sent when the designer leaves it or presses Enter. */
export function Words({ label, text, onDone }: { label: string; text: string; onDone: (text: string) => void }) {
  const [typed, setTyped] = useState(text);
  useLayoutEffect(() => setTyped(text), [text]);
  return (
    <TextField
      label={label}
      value={typed}
      autocomplete="off"
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={(event) => onDone(event.currentTarget.value)}
    />
  );
}

/** A picture that can be chosen. Its label is its tooltip. */
export function Tile(props: { label: string; chosen: boolean; onClick: () => void; children: ComponentChildren }) {
  const { label, chosen, onClick, children } = props;
  return (
    <button type="button" class="picture" aria-label={label} title={label} aria-pressed={chosen} onClick={onClick}>
      {children}
    </button>
  );
}
