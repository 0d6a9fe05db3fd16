import type { ComponentChildren } from 'preact';
import type { Loading } from '../lib/hooks';

export function Spinner() {
  return (
    <div class="loading" role="status" aria-label="Loading">
      <span class="spinner" />
    </div>
  );
}

/** Says why there is nothing to show, and offers a way on. */
export function DeadEnd({ title, text, retry }: { title: string; text: string; retry?: () => void }) {
  return (
    <div class="page narrow">
      <div class="card stack">
        <h1>{title}</h1>
        <p role="alert">{text}</p>
        <div class="row">
          <a class="button primary" href="/">
            Choose a game
          </a>
          {retry && (
            <button class="button" onClick={retry}>
              Try again
            </button>
          )}
        </div>
      </div>
    </div>
  );
}

/** Shows what `useLoad` gave: a wait, a failure or the value. */
export function Loaded<T>({ from, children }: { from: Loading<T>; children: (value: T) => ComponentChildren }) {
  if (from.error) return <DeadEnd title="This can’t be shown" text={from.error} retry={from.reload} />;
  return from.value === undefined ? <Spinner /> : <>{children(from.value)}</>;
}
