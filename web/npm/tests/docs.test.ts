import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { PROJECT, samples } from './harness/package';

const MISTAKES = `import 'khagan/element';
import { Game, Zen } from 'khagan';
const board = document.createElement('khagan-board');
board.addEventListener('khagan-move', ({ detail }) => board.current?.play(detail.uci));
// @ts-expect-error
board.addEventListener('khagan-end', ({ detail }) => detail.uci);
// @ts-expect-error
new Zen('clam');
// @ts-expect-error
new Game('chess').view().pieces[0]?.colour;
`;

test('each sample prints what its comments say, and then lets Node.js exit', () => {
  expect(samples('js')).toHaveLength(2);
  for (const input of samples('js')) {
    const promised = [...input.matchAll(/console\.log.*; \/\/ (.*\n)/g)].map(([, line]) => line).join('');
    const options = { input, cwd: PROJECT, timeout: 200_000, env: { NO_COLOR: '1' } };
    expect(execFileSync(process.execPath, ['--input-type=module'], options).toString()).toBe(promised);
  }
});

test('a framework’s server can import the element', () => {
  const input = `import { KhaganBoard } from 'khagan/element'; console.log(typeof KhaganBoard);`;
  expect(execFileSync(process.execPath, ['--input-type=module'], { input, cwd: PROJECT }).toString()).toBe(
    'function\n',
  );
});

test('strict TypeScript takes the samples and the package’s types, and finds mistakes', () => {
  const files = [...samples('js'), MISTAKES].map((code, index) => {
    const file = join(PROJECT, `sample-${index}.ts`);
    writeFileSync(file, code);
    return file;
  });
  const program = ts.createProgram(files, {
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    skipDefaultLibCheck: true,
    module: ts.ModuleKind.NodeNext,
    target: ts.ScriptTarget.ES2022,
    types: [],
  });
  const faults = ts.getPreEmitDiagnostics(program);
  expect(ts.formatDiagnostics(faults, ts.createCompilerHost({}))).toBe('');
});
