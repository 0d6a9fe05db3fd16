// All of the package that is not bundled code: the WebAssembly, the nets, their addresses and the types.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { constants, deflateSync } from 'node:zlib';
import ts from 'typescript';

const NPM = join(import.meta.dirname, '..');
const NETS = join(NPM, '../../crates/zen/nets');
const MODULES = ['play', 'files'];
const UPDATE = 'KHAGAN_UPDATE_TYPES=1 scripts/build-npm dev';

const read = (file: string) => readFileSync(file, 'utf8');
const address = (file: string) => `() => new URL('./${file}', import.meta.url)`;
const table = (rows: [key: string, file: string][]) =>
  `{\n${rows.map(([key, file]) => `  '${key}': ${address(file)},\n`).join('')}}`;

export function pack(glue: string, out: string, version: string): void {
  for (const name of MODULES) {
    checkGlueTypes(glue, name);
    cpSync(join(glue, `${name}_bg.wasm`), join(out, `${name}.wasm`));
  }
  const files = [...MODULES.map((name) => [name, `${name}.wasm`] as const), ['worker', 'worker.js'] as const];
  const addresses = files.map(([name, file]) => `export const ${name} = ${address(file)};\n`).join('');
  writeFileSync(join(out, 'addresses.js'), `${addresses}export const nets = ${table(packNets(out))};\n`);

  // Without the query, Vite would put every drawing into a site's script.
  const drawings = readdirSync(join(out, 'pieces'), { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.svg'))
    .map((file): [string, string] => [file.slice(0, -'.svg'.length), `pieces/${file}?no-inline`]);
  writeFileSync(join(out, 'drawings.js'), `export const drawings = ${table(drawings.sort())};\n`);

  const manifest = JSON.parse(read(join(NPM, 'package.json'))) as { name: string };
  writeFileSync(join(out, 'package.json'), JSON.stringify({ ...manifest, version }, null, 2) + '\n');
  declare(
    out,
    ['src/index.ts', 'src/element/index.ts'].map((entry) => join(NPM, entry)),
  );
}

function packNets(out: string): [hash: string, file: string][] {
  mkdirSync(join(out, 'nets'));
  const files = new Map<string, string>();
  for (const name of readdirSync(NETS).sort()) {
    const [net, file] = [readFileSync(join(NETS, name)), `nets/${name}.deflate`];
    // The hash of its rules comes after its mark and its format, as docs/training.md says.
    const hash = net.readBigUInt64LE(10).toString(16).padStart(16, '0');
    if (files.has(hash)) continue;
    files.set(hash, file);
    writeFileSync(join(out, file), deflateSync(net, { level: 9, strategy: constants.Z_FILTERED }));
  }
  return [...files];
}

/** The glue's types are kept in the repository, so that the linters need no WebAssembly. */
function checkGlueTypes(glue: string, name: string): void {
  const [exported = ''] = read(join(glue, `${name}.d.ts`)).split('export type InitInput');
  const current = `// Generated from crates/wasm by\n// ${UPDATE}\n${exported.replaceAll(/^\/\* .*-disable \*\/\n/gm, '')}
export interface Started {
  memory: WebAssembly.Memory;
}

export function initSync(given: { module: WebAssembly.Module }): Started;

export default function init(given: { module_or_path: WebAssembly.Module }): Promise<Started>;
`;
  const kept = join(NPM, 'generated', `${name}.d.ts`);
  if (process.env.KHAGAN_UPDATE_TYPES) writeFileSync(kept, current);
  if (read(kept) !== current) throw new Error(`stale types in ${kept}: run ${UPDATE}`);
}

/** Writes the declarations of these files, and of those that the declarations import. */
function declare(out: string, entries: string[]): void {
  const files = new Set(entries);
  for (const file of files) {
    const { outputText, diagnostics = [] } = ts.transpileDeclaration(read(file), {
      fileName: file,
      compilerOptions: { stripInternal: true, target: ts.ScriptTarget.ES2023 },
      reportDiagnostics: true,
    });
    const faults = diagnostics.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));
    if (faults.length > 0) throw new Error(`${file}: ${faults.join('\n')}`);
    for (const { fileName } of ts.preProcessFile(outputText).importedFiles)
      files.add(join(dirname(file), fileName.replace(/\.js$/, '.ts')));
    const target = join(out, 'types', relative(join(NPM, '..'), file)).replace(/\.ts$/, '.d.ts');
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, outputText);
  }
}
