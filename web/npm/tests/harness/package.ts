import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { inject } from 'vitest';
import type * as Khagan from '../../src/index.js';

export const PROJECT = inject('project');

/** The installed package, as Node.js finds it by its name. */
export const khagan = createRequire(join(PROJECT, 'package.json'))('khagan') as typeof Khagan;

export const fromCheckout = (path: string) => readFileSync(new URL(`../../../../${path}`, import.meta.url));

/** The code blocks of the package's page of docs. */
export function samples(language: string): string[] {
  const blocks = fromCheckout('docs/javascript.md')
    .toString()
    .matchAll(/^```(\w+)\n(.*?)^```$/gms);
  return [...blocks].flatMap(([, name, code = '']) => (name === language ? [code] : []));
}
