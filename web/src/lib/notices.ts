// What the page says outside any one view: toasts, words for screen readers, and the tab's title.
import { effect, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { messageOf } from './api';

const SHOWN_MS = 6000;

function passingLines() {
  const lines = signal<{ id: number; text: string }[]>([]);
  let count = 0;
  const add = (text: string): void => {
    const line = { id: count++, text };
    lines.value = [...lines.value.filter((other) => other.text !== text), line];
    setTimeout(() => (lines.value = lines.value.filter((other) => other !== line)), SHOWN_MS);
  };
  return [lines, add] as const;
}

export const [toasts, toast] = passingLines();
export const [announcements, announce] = passingLines();
export const toastError = (error: unknown) => toast(messageOf(error));

const title = signal('');
/** Leads the title while the tab is in the background. */
export const callForAttention = signal('');
export const tabHidden = signal(document.hidden);

export function showTitle(): void {
  document.addEventListener('visibilitychange', () => (tabHidden.value = document.hidden));
  effect(() => {
    const call = tabHidden.value && callForAttention.value && `● ${callForAttention.value}`;
    document.title = [call, title.value, 'Khagan'].filter(Boolean).join(' · ');
  });
}

export function useTitle(text: string | undefined): void {
  useEffect(() => {
    title.value = text ?? '';
  }, [text]);
}
