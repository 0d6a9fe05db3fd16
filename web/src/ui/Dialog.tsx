import { X } from 'lucide';
import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { REST_MS } from '../lib/taps';
import { IconButton } from './Icon';

interface Props {
  title: string;
  onClose: () => void;
  children: ComponentChildren;
}

/** A modal dialog, open for as long as it is rendered. A child with `autofocus` gets the focus. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  // The second half of the double tap that opened it would land on its backdrop.
  const openedAt = useRef(performance.now());
  const hasSettled = () => performance.now() - openedAt.current > REST_MS;
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class="dialog"
      aria-labelledby={heading}
      onCancel={onClose}
      onPointerDown={(event) => event.target === dialog.current && hasSettled() && onClose()}
    >
      <div class="stack">
        <header class="row spread">
          <h2 id={heading}>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </header>
        {children}
      </div>
    </dialog>
  );
}
