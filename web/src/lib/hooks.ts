import { createContext } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from './api';

export interface Loading<T> {
  value?: T;
  error?: string;
  reload: () => void;
}

/** Loads a value, and again whenever `inputs` change. An answer to earlier inputs is dropped. */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]): Loading<T> {
  const [state, setState] = useState<{ value?: T; error?: string }>({});
  const [attempt, setAttempt] = useState(0);
  useLayoutEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ value }),
      (error) => wanted && setState({ error: messageOf(error) }),
    );
    return () => void (wanted = false);
  }, [...inputs, attempt]);
  function reload() {
    // A failure that stayed would make “Try again” look as if it had done nothing.
    setState(({ value }) => ({ value }));
    setAttempt((count) => count + 1);
  }
  return { ...state, reload };
}

/** Runs what a form or button asks for, one at a time, and keeps its failure to show. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  const running = useRef(false);
  const run = (action: () => Promise<unknown>): void => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    void action()
      .then(() => undefined, messageOf)
      .then((error) => {
        running.current = false;
        setState({ busy: false, error });
      });
  };
  return { ...state, run };
}

/** The newest value, for listeners that outlive a render. */
export function useLatest<T>(value: T) {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

/** Renders again every `ms`, or never if it is undefined, and gives `performance.now()`. */
export function useTicks(ms: number | undefined): number {
  const [, setTicks] = useState(0);
  useEffect(() => {
    if (ms === undefined) return;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), ms);
    return () => clearInterval(timer);
  }, [ms]);
  return performance.now();
}

/** Where shortcuts are heard, if not in the whole window. */
export const KeyScope = createContext<HTMLElement | undefined>(undefined);

/** Single keys, in either case, that work anywhere but in a field, a dialog or whatever has used the key already. */
export function useShortcuts(shortcuts: Record<string, (() => void) | undefined>): void {
  const latest = useLatest(shortcuts);
  const scope: GlobalEventHandlers = useContext(KeyScope) ?? window;
  // A plain effect comes after the paint, and would miss a key pressed at first sight of the view.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const action = latest.current[event.key.length === 1 ? event.key.toLowerCase() : event.key];
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target instanceof Element && event.target.closest('input, textarea, select, dialog')) return;
      event.preventDefault();
      action();
    };
    scope.addEventListener('keydown', listener);
    return () => scope.removeEventListener('keydown', listener);
  }, []);
}
