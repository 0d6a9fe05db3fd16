import { signal, type Signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { announcements, toasts } from '../../../src/lib/notices';
import { Spinner } from '../../../src/ui/Loaded';
import { Drafting } from './Drafting';
import { Problem } from './parts';
import { Playing } from './Playing';
import type { Table } from './table';

/** With neither, it is loading. */
export interface Shown {
  table?: Table;
  error?: string;
}

/** The board that last had the focus. The board's own code says some things to a whole page, and only that one repeats them. */
export const inUse = signal<HTMLElement>();

export function View({ shown, root, retry }: { shown: Signal<Shown>; root: HTMLElement; retry: () => void }) {
  const { table, error } = shown.value;
  const phase = table?.phase.value;
  const view = !phase ? '' : 'game' in phase ? 'game' : `${phase.choices[0].stage} ${phase.choices[0].side}`;
  const key = `${table?.round.value} ${view}`;
  const shadow = root.getRootNode() as ShadowRoot;
  const hadFocus = !!shadow.activeElement;
  // The button that led to another view is gone, and the keyboard must not be sent back to the top of the page.
  useLayoutEffect(() => {
    if (hadFocus && !shadow.activeElement) root.focus({ preventScroll: true });
  });
  const isInUse = inUse.value === root;
  return (
    <>
      {error ? (
        <Problem title="This board can’t be shown" text={error} retry={retry} />
      ) : !table || !phase ? (
        <Spinner />
      ) : 'game' in phase ? (
        <Playing key={key} table={table} phase={phase} />
      ) : (
        <Drafting key={key} table={table} phase={phase} />
      )}
      <div class="toasts" aria-live="polite">
        {isInUse &&
          toasts.value.map(({ id, text }) => (
            <p key={id} class="toast">
              {text}
            </p>
          ))}
      </div>
      <div class="unseen" role="log" aria-label="Announcements">
        {isInUse && announcements.value.map(({ id, text }) => <p key={id}>{text}</p>)}
      </div>
    </>
  );
}
