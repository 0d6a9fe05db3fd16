import { useRef } from 'preact/hooks';
import type { Remark } from '../generated/protocol';

interface Props {
  text: string;
  onType: (text: string) => void;
  error?: Remark | null;
  warnings: Remark[];
}

/** The file's text, with line numbers, and each remark marked on its line. */
export function FileEditor({ text, onType, error, warnings }: Props) {
  const field = useRef<HTMLTextAreaElement>(null);
  const lines = text.split('\n');
  const mood = (line: number) =>
    error?.line === line ? 'wrong' : warnings.some((one) => one.line === line) ? 'doubtful' : undefined;

  function goTo({ line, column }: Remark) {
    const before = lines.slice(0, line - 1).reduce((length, one) => length + one.length + 1, 0);
    field.current?.setSelectionRange(before + column - 1, before + (lines[line - 1]?.length ?? 0));
    field.current?.focus({ preventScroll: true });
    field.current?.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: 'nearest' });
  }

  const remark = (one: Remark, kind: string) => (
    <button key={`${one.line} ${one.text}`} class={`notice ${kind}`} onClick={() => goTo(one)}>
      <b>Line {one.line}:</b> {one.text}
    </button>
  );
  return (
    <>
      <div class="source">
        <div>
          {/* This copy gives the field its height, and lies under it with the marks. */}
          <ol aria-hidden="true">
            {lines.map((line, index) => (
              <li key={index} class={mood(index + 1)}>
                {line}
              </li>
            ))}
          </ol>
          <textarea
            ref={field}
            aria-label="The variant file"
            aria-invalid={!!error}
            value={text}
            spellcheck={false}
            autocapitalize="off"
            onInput={(event) => onType(event.currentTarget.value)}
          />
        </div>
      </div>
      <div class="stack remarks" role="status">
        {error && remark(error, 'problem')}
        {warnings.map((one) => remark(one, 'warning'))}
      </div>
    </>
  );
}
