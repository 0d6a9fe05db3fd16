import { Check, Copy } from 'lucide';
import { useRef, useState } from 'preact/hooks';
import { announce, toast } from '../lib/notices';
import { Icon } from './Icon';

/** A link or a secret, with a button that copies it. */
export function CopyField({ label, text }: { label: string; text: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();

  async function copy() {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Over plain HTTP there is no clipboard object, but the old command works.
      if (!document.execCommand('copy')) return toast('It is selected: copy it with your keyboard or a long press.');
    }
    setCopied(text);
    announce('Copied');
  }

  return (
    <div class="inline-form">
      <label class="field">
        <span class="label">{label}</span>
        <input ref={input} class="input" readOnly value={text} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" class="button" onClick={() => void copy()}>
        <Icon of={copied === text ? Check : Copy} />
        {copied === text ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
