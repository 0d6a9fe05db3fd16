import { useEffect, useRef, useState } from 'preact/hooks';
import type { Edit, Preview } from '../generated/protocol';
import { ApiError, messageOf, post } from '../lib/api';

const TYPING_PAUSE_MS = 350;
const MOST_UNDOS = 100;

export type Change = (...edits: Edit[]) => void;

/** An edit that is typed in a field. Making it twice does no harm. */
export type Typed = Extract<Edit, { text: string }>;
export type Field = { t: 'title' | 'hook' } | { t: 'name' | 'moves'; letter: string };

const fieldKey = (field: Field) => ('letter' in field ? `${field.t} ${field.letter}` : field.t);
export const typedIn = (typed: Typed[], field: Field) => typed.find((edit) => fieldKey(edit) === fieldKey(field));

export interface Content {
  text: string;
  /** What the forms' fields hold and the text does not yet. */
  typed: Typed[];
}

interface State extends Content {
  /** The server's last answer, which may be about an earlier text. */
  preview?: Preview;
  /** Its last answer about a file that loads. */
  working?: Preview;
  /** What else the forms' edits have changed, the latest first. */
  notes: string[];
  failure?: string;
  waiting: number;
  undos: string[];
}

/**
 * A file under edit. Forms and typing change one text, and requests go in turn so that no change is lost.
 * `onChange` hears of each change at once, even of one that is answered after the view has gone.
 */
export function useDesign(initial: Content, onChange: (content: Content) => void) {
  const [state, setState] = useState<State>({ ...initial, notes: [], waiting: 0, undos: [] });
  const latest = useRef(state);
  const queue = useRef(Promise.resolve());
  const pause = useRef<ReturnType<typeof setTimeout>>(undefined);
  const withUndo = () => [...latest.current.undos.slice(-MOST_UNDOS), latest.current.text];
  const typedBut = (edits: Edit[]) => latest.current.typed.filter((edit) => !edits.includes(edit));

  function update(changes: Partial<State>) {
    const before = latest.current;
    setState((latest.current = { ...before, ...changes }));
    const { text, typed } = latest.current;
    if (text !== before.text || typed.length + before.typed.length > 0) onChange({ text, typed });
  }

  async function ask(edits: Edit[]): Promise<void> {
    const { text } = latest.current;
    const preview = await post<Preview>('/workshop/preview', { text, edits });
    if (latest.current.text !== text) return edits.length > 0 ? ask(edits) : undefined;
    const { undos, working, notes } = latest.current;
    update({
      ...{ preview, text: preview.text, typed: typedBut(edits), failure: undefined },
      working: preview.guide ? preview : working,
      notes: [...new Set([...preview.notes, ...notes])],
      undos: preview.text === text ? undos : withUndo(),
    });
  }

  function inTurn(job: () => Promise<void>) {
    update({ waiting: latest.current.waiting + 1 });
    queue.current = queue.current.then(job).then(() => update({ waiting: latest.current.waiting - 1 }));
  }

  /** Words that did not get through stay in their field, to be sent again. Those that are refused go. */
  const attempt = (edits: Edit[]) =>
    ask(edits).catch((error) => {
      const refused = error instanceof ApiError && error.code === 'invalid';
      update({ failure: messageOf(error), typed: typedBut(refused ? edits : []) });
    });

  /** Whatever is typed in a field by now goes first. */
  const change: Change = (...edits) => {
    const { typed } = latest.current;
    inTurn(async () => {
      const unsent = typed.filter((edit) => latest.current.typed.includes(edit));
      if (unsent.length > 0) await attempt(unsent);
      if (edits.length > 0 || typed.length === 0) await attempt(edits);
    });
  };

  function endPause() {
    clearTimeout(pause.current);
    pause.current = undefined;
  }

  function type(text: string) {
    update({ text, undos: pause.current ? latest.current.undos : withUndo() });
    clearTimeout(pause.current);
    pause.current = setTimeout(() => (endPause(), change()), TYPING_PAUSE_MS);
  }

  /** Shows another text, once the edits to this one are made. */
  function turnTo(next: () => Partial<State>) {
    inTurn(() => (update({ notes: [], ...next() }), attempt([])));
  }

  function undo() {
    turnTo(() => {
      const { text, undos } = latest.current;
      return { text: undos.at(-1) ?? text, undos: undos.slice(0, -1) };
    });
  }

  /** The file with every change that has been asked for, and all that is typed in a field. */
  async function settled(): Promise<{ text: string; title: string }> {
    await queue.current;
    const { typed } = latest.current;
    if (typed.length > 0 || pause.current) {
      endPause();
      change();
      await queue.current;
    }
    const { text, preview, failure } = latest.current;
    if (typed.length > 0 && failure) throw new Error(failure);
    return { text, title: preview?.sheet?.title ?? '' };
  }

  useEffect(() => (change(), endPause), []);
  return {
    ...state,
    busy: state.waiting > 0 || pause.current !== undefined,
    change,
    type,
    settled,
    undo: state.undos.length > 0 ? undo : undefined,
    now: (): Content => latest.current,
    /** `before` is called when all that was asked of the present text is done. */
    replace: (text: string, before: () => void) => turnTo(() => (before(), { text, typed: [], undos: withUndo() })),
    /** Notes words as they are typed, so that whatever is done next includes them. */
    hold: (edit: Typed) => update({ typed: [...typedBut([typedIn(latest.current.typed, edit) ?? edit]), edit] }),
    dismissNotes: () => update({ notes: [] }),
  };
}

export type Designing = ReturnType<typeof useDesign>;
