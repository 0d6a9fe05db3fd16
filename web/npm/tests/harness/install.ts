import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    /** A user's project, outside the checkout, with the package installed. */
    project: string;
  }
}

export default function install(tests: TestProject): () => void {
  const archive = process.env.KHAGAN_NPM;
  if (!archive) throw new Error('KHAGAN_NPM must name the archive that `scripts/build-npm dev` prints.');
  const project = mkdtempSync(join(tmpdir(), 'khagan-npm-'));
  writeFileSync(join(project, 'package.json'), '{ "type": "module" }');
  execFileSync('npm', ['install', '--offline', '--no-audit', '--no-fund', resolve(archive)], { cwd: project });
  tests.provide('project', project);
  return () => rmSync(project, { recursive: true });
}
