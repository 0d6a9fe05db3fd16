import type { ComponentChildren, InputHTMLAttributes } from 'preact';
import { useId } from 'preact/hooks';
import { useAction } from '../lib/hooks';

interface ChoicesProps<T> {
  label: string;
  value: T;
  options: readonly (readonly [value: T, label: ComponentChildren])[];
  onChange: (value: T) => void;
}

/** Radio buttons, drawn as a row of tiles. */
export function Choices<const T>({ label, value, options, onChange }: ChoicesProps<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend class="label">{label}</legend>
      <div class="choices">
        {options.map(([option, text]) => (
          <label key={String(option)} class="choice">
            <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Switch({ label, on, onChange }: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

type TextFieldProps = InputHTMLAttributes<HTMLInputElement> & { label: string; hint?: string };

export function TextField({ label, hint, ...input }: TextFieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label class="label" for={id}>
        {label}
      </label>
      <input id={id} class="input" aria-describedby={hint && `${id}-hint`} {...input} />
      {hint && (
        <span id={`${id}-hint`} class="muted small">
          {hint}
        </span>
      )}
    </div>
  );
}

export function Failure({ error }: { error: string | undefined }) {
  if (!error) return null;
  return (
    <p class="notice problem" role="alert">
      {error}
    </p>
  );
}

interface FormProps {
  submit: string;
  /** `field` gives the text of the input with that name. What it throws is shown in the form. */
  onSubmit: (field: (name: string) => string, form: HTMLFormElement) => Promise<unknown>;
  danger?: boolean;
  /** The button has the focus at first. */
  autofocus?: boolean;
  children?: ComponentChildren;
}

export function Form({ submit, onSubmit, danger, autofocus, children }: FormProps) {
  const { busy, error, run } = useAction();
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const data = new FormData(form);
        run(() => onSubmit((name) => (data.get(name) as string | null) ?? '', form));
      }}
    >
      {children}
      <Failure error={error} />
      <button class={`button large ${danger ? 'danger' : 'primary'}`} autofocus={autofocus}>
        {busy && <span class="spinner" />}
        {submit}
      </button>
    </form>
  );
}
