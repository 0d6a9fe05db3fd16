import { useEffect, useRef, useState } from 'preact/hooks';
import type { Edit, Preview } from '../generated/protocol';
import { messageOf, post } from '../lib/api';

const TYPING_PAUSE_MS = 350;
const MOST_UNDOS = 100;

export type Change = (...edits: Edit[]) => void;

interface State {
  text: string;
  /** The server's last answer, which may be about an earlier text. */
  preview?: Preview;
  /** Its last answer about a file that loads. */
  working?: Preview;
  failure?: string;
  waiting: number;
  undos: string[];
}

/** A file under edit. Forms and typing change one text, and requests go in turn so that no change is lost. */
export function useDesign(initial: string) {
  const [state, setState] = useState<State>({ text: initial, waiting: 0, undos: [] });
  const latest = useRef(state);
  const queue = useRef(Promise.resolve());
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const update = (changes: Partial<State>) => setState((latest.current = { ...latest.current, ...changes }));
  const withUndo = () => [...latest.current.undos.slice(-MOST_UNDOS), latest.current.text];

  async function ask(edits: Edit[]): Promise<void> {
    const { text } = latest.current;
    const preview = await post<Preview>('/workshop/preview', { text, edits });
    if (latest.current.text !== text) return edits.length > 0 ? ask(edits) : undefined;
    const { undos, working } = latest.current;
    update({
      ...{ preview, text: preview.text, failure: undefined },
      working: preview.guide ? preview : working,
      undos: preview.text === text ? undos : withUndo(),
    });
  }

  const change: Change = (...edits) => {
    update({ waiting: latest.current.waiting + 1 });
    queue.current = queue.current
      .then(() => ask(edits))
      .catch((error) => update({ failure: messageOf(error) }))
      .then(() => update({ waiting: latest.current.waiting - 1 }));
  };

  function type(text: string) {
    update({ text, undos: pause.current ? latest.current.undos : withUndo() });
    clearTimeout(pause.current);
    pause.current = setTimeout(() => ((pause.current = undefined), change()), TYPING_PAUSE_MS);
  }

  function replace(text: string, undos = withUndo()) {
    update({ text, undos });
    change();
  }

  useEffect(() => (change(), () => clearTimeout(pause.current)), []);
  const previous = state.undos.at(-1);
  return {
    ...state,
    busy: state.waiting > 0 || pause.current !== undefined,
    change,
    type,
    replace,
    undo: previous === undefined ? undefined : () => replace(previous, state.undos.slice(0, -1)),
    /** The text, once every change that has been asked for is in it. */
    settled: () => queue.current.then(() => latest.current.text),
  };
}

export type Designing = ReturnType<typeof useDesign>;
