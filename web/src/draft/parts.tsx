// Small parts that the draft and the army editor share.
import { Keyboard } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { useShortcuts } from '../lib/hooks';
import { Icon } from '../ui/Icon';
import type { Edits } from './useEdits';

/** The line under the board: why a choice was refused, or else how things stand. */
export function DraftLine({ refusal, children }: { refusal?: string; children: ComponentChildren }) {
  return (
    <div class={`draft-line${refusal ? ' refused' : ''}`}>
      <p role="alert">{refusal}</p>
      {!refusal && <p>{children}</p>}
    </div>
  );
}

interface TypedProps<T> {
  label: string;
  example: string;
  edits: Edits<T>;
  send: (text: string, confirmed: T) => Promise<T>;
}

export function TypedChoice<T>({ label, example, edits, send }: TypedProps<T>) {
  const input = useRef<HTMLInputElement>(null);
  useShortcuts({ m: () => input.current?.focus() });

  function onSubmit(event: Event) {
    event.preventDefault();
    const field = input.current;
    if (!field) return;
    const text = field.value;
    field.value = '';
    edits.run(async (confirmed) => {
      try {
        return await send(text, confirmed);
      } catch (error) {
        // It comes back to be corrected, unless the next is being typed.
        if (!field.value) field.setRangeText(text, 0, 0, 'select');
        throw error;
      }
    });
  }

  return (
    <form class="typed-choice" onSubmit={onSubmit}>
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
