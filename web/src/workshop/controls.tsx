import { createContext, type ComponentChildren } from 'preact';
import { useContext, useId } from 'preact/hooks';
import { TextField } from '../ui/fields';
import { typedIn, type Designing, type Field } from './useDesign';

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

export const Typing = createContext<Designing | undefined>(undefined);

/** A line of text that goes into the file when the designer leaves it, presses Enter, or uses the file. */
export function Words({ label, text, field }: { label: string; text: string; field: Field }) {
  const design = useContext(Typing);
  const send = () => design?.now().typed.length && design.change();
  return (
    <TextField
      label={label}
      value={typedIn(design?.typed ?? [], field)?.text ?? text}
      autocomplete="off"
      onInput={(event) => design?.hold({ ...field, text: event.currentTarget.value })}
      onBlur={send}
      onKeyDown={(event) => event.key === 'Enter' && send()}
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
