// Counting down from what the server last said. Its time stands still while it is away, and so does the count.
import { useRef } from 'preact/hooks';
import { useTicks } from './hooks';

/** When the server told a time, and when the page then lost it, both by `performance.now()`. */
export interface Reading {
  at: number;
  stoppedAt?: number;
}

/** Each new `message` starts a reading. One that has stopped stays so, as it is out of date on reconnecting. */
export function useReading(message: object | undefined, connected: boolean): Reading {
  const last = useRef<{ message?: object; reading: Reading }>({ message, reading: { at: performance.now() } });
  if (last.current.message !== message) last.current = { message, reading: { at: performance.now() } };
  if (!connected) last.current.reading.stoppedAt ??= performance.now();
  return last.current.reading;
}

export const isStopped = (reading: Reading) => reading.stoppedAt !== undefined;

export const timeSince = ({ at, stoppedAt }: Reading) => (stoppedAt ?? performance.now()) - at;

/** The time since a reading, rendered again every `ms` while it runs. */
export function useTimeSince(reading: Reading, ms: number | undefined): number {
  useTicks(isStopped(reading) ? undefined : ms);
  return timeSince(reading);
}
