/** `1:05`, or `1:02:05` from an hour up. */
export function minutesAndSeconds(ms: number): string {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const two = (value: number) => String(value % 60).padStart(2, '0');
  const minutes = Math.floor(seconds / 60);
  return `${minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${two(minutes)}`}:${two(seconds)}`;
}

export const dateWords = (ms: number) => new Date(ms).toLocaleDateString(undefined, { dateStyle: 'medium' });
