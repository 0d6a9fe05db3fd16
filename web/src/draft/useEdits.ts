import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../lib/api';
import { useLatest } from '../lib/hooks';

type Preview<T> = (value: T) => T;

export interface Edits<T> {
  /** The server's value, with the edits that are on their way. */
  shown: T;
  /** Why the last edit was refused. */
  refusal?: string;
  /** `send` gets the server's newest value and gives the next. Until then, `preview` is shown. */
  run: (send: (confirmed: T) => Promise<T>, preview?: Preview<T>) => void;
}

/** Sends edits one after another, so that quick taps build on each other and a refusal undoes only its own. */
export function useEdits<T>(confirmed: T): Edits<T> {
  const latest = useLatest(confirmed);
  const queue = useRef(Promise.resolve());
  const [previews, setPreviews] = useState<Preview<T>[]>([]);
  const [refusal, setRefusal] = useState<string>();

  const run: Edits<T>['run'] = (send, preview) => {
    setRefusal(undefined);
    if (preview) setPreviews((all) => [...all, preview]);
    queue.current = queue.current
      .then(async () => void (latest.current = await send(latest.current)))
      .catch((error) => setRefusal(messageOf(error)))
      .then(() => setPreviews((all) => all.filter((other) => other !== preview)));
  };
  return { shown: previews.reduce((value, preview) => preview(value), confirmed), refusal, run };
}
