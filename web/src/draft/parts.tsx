// Small parts that the draft and the army editor share.
import { Keyboard } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { useShortcuts } from '../lib/hooks';
import { Icon } from '../ui/Icon';

/** The line under the board: why a choice was refused, or else how things stand. */
export function DraftLine({ refusal, children }: { refusal?: string; children: ComponentChildren }) {
  return (
    <div class={`draft-line${refusal ? ' refused' : ''}`}>
      <p role="alert">{refusal}</p>
      {!refusal && <p>{children}</p>}
    </div>
  );
}

interface TypedProps {
  label: string;
  example: string;
  onSubmit: (text: string) => void;
}

export function TypedChoice({ label, example, onSubmit }: TypedProps) {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ m: () => input.current?.focus() });
  return (
    <form
      class="typed-choice"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(input.current?.value ?? '');
        event.currentTarget.reset();
      }}
    >
      <Icon of={Keyboard} />
      <input
        ref={input}
        class="input"
        aria-label={label}
        placeholder={example ? `${label}, such as ${example}` : label}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
      />
    </form>
  );
}
