import { Download } from 'lucide';
import type { ComponentChildren } from 'preact';
import { download } from '../lib/download';
import { useAction } from '../lib/hooks';
import { toastError } from '../lib/notices';
import { Icon } from './Icon';

interface Props {
  /** A route under `/site`. */
  from: string;
  name: string;
  small?: boolean;
  children: ComponentChildren;
}

/** Saves a file of the server's, and says so if that fails. */
export function DownloadButton({ from, name, small, children }: Props) {
  const { busy, run } = useAction();
  return (
    <button class={`button${small ? ' small' : ''}`} onClick={() => run(() => download(from, name).catch(toastError))}>
      {busy ? <span class="spinner" /> : <Icon of={Download} />} {children}
    </button>
  );
}
