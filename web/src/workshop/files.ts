// Variant files on their way to and from the designer's own disk.
import type { GameInfo } from '../generated/protocol';
import { saveFile } from '../lib/download';

/** A new file that plays as `game` does. */
export function fileExtending({ id, title }: Pick<GameInfo, 'id' | 'title'>): string {
  return `title = ${JSON.stringify(`My ${title}`)}\nextends = ${JSON.stringify(id)}\n`;
}

/** Reads UTF-8, or UTF-16 with its byte-order mark, as editors save them. */
export function decode(bytes: Uint8Array): string {
  const marks: Record<string, string> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };
  return new TextDecoder(marks[bytes.slice(0, 2).join()] ?? 'utf-8').decode(bytes).replaceAll('\r\n', '\n');
}

/** On a server, a file's name is its game's id. */
export function fileName(title: string): string {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? ['my-game'];
  return `${words.join('-')}.toml`;
}

export function download(title: string, text: string): void {
  saveFile(fileName(title), new Blob([text], { type: 'application/toml' }));
}
