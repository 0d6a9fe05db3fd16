// Every file that the page hands over. A plain link to the server would fail with no word on the page.
import { getFile, messageOf } from './api';

/** Some browsers read the file only once the visitor has said where to put it. */
const KEPT_MS = 60_000;

export function saveFile(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** Saves what a route under `/site` answers, or throws why not. */
export async function download(from: string, name: string): Promise<void> {
  const file = await getFile(from).catch((cause) => {
    throw new Error(`${name} was not downloaded. ${messageOf(cause)}`);
  });
  saveFile(name, file);
}
