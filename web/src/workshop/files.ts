// Variant files on their way to and from the designer's own disk.
import type { GameInfo } from '../generated/protocol';
import { post } from '../lib/api';
import { saveFile } from '../lib/download';

/** A new file that plays as `game` does. */
export function fileExtending({ id, title }: Pick<GameInfo, 'id' | 'title'>): string {
  return `title = ${JSON.stringify(`My ${title}`)}\nextends = ${JSON.stringify(id)}\n`;
}

export const BLANK = fileExtending({ id: 'chess', title: 'Chess' });

/** Good enough to tell drafts apart in a list. */
export function titleIn(text: string): string | undefined {
  const [, basic, literal] = /^\s*title\s*=\s*(?:"((?:\\.|[^"\\])*)"|'(.*?)')/m.exec(text) ?? [];
  return basic?.replaceAll(/\\(["\\])/g, '$1') ?? literal;
}

/** Far more than the server takes, and little enough to show and to keep as a draft. */
const LARGEST_OPENED = 400_000;

/** The server knows the encodings that editors save in. */
export async function readText(file: File): Promise<string> {
  if (file.size > LARGEST_OPENED) throw new Error(`${file.name} is too large to be a variant file.`);
  const text = await post<string>('/workshop/text', file);
  if (text.includes('\0')) throw new Error(`${file.name} is not a text file. Save it as UTF-8.`);
  return text.replaceAll(/\r\n?/g, '\n');
}

/** Whether it is in Fairy-Stockfish's format. No table of a variant file has a heading such as `[mygame:chess]`. */
export const isIni = (name: string, text: string) => /\.ini$/i.test(name) || /^\[[\w+.-]+:[\w+.-]+\]/m.test(text);

/** On a server, a file's name is its game's id. */
export function fileName(title: string): string {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? ['my-game'];
  return `${words.join('-')}.toml`;
}

export function download(title: string, text: string): void {
  saveFile(fileName(title), new Blob([text], { type: 'application/toml' }));
}
