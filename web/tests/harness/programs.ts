import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path in the environment `variable`, or else that of the first of `names` on the PATH. */
export function findProgram(variable: string, ...names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`${names[0]} was not found. Install it, or set ${variable} to its path.`);
  return found;
}
