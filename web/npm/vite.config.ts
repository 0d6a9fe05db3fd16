// Builds the npm package around the WebAssembly that scripts/build-npm has left in KHAGAN_WASM.
import { join } from 'node:path';
import { build, defineConfig, type InlineConfig, type Plugin } from 'vite';
import { pieces } from '../tools/plugins.ts';
import { pack } from './tools/pack.ts';
import { shadowStyles } from './tools/styles.ts';

const { KHAGAN_WASM: built, KHAGAN_VERSION: version } = process.env;
if (!built || !version) throw new Error('The package is built by scripts/build-npm.');
const [glue, outDir] = [join(built, 'glue'), join(built, 'package')];
const source = (name: string) => join(import.meta.dirname, 'src', name);

const alias = [
  { find: /^.*\/generated\/(play|files)\.js$/, replacement: `${glue}/$1.js` },
  { find: '#errors', replacement: source('errors.ts') },
];

/** One plain script, so that it also runs as a copy, when it comes from another origin. */
const worker: InlineConfig = {
  configFile: false,
  logLevel: 'warn',
  resolve: { alias },
  build: {
    outDir,
    emptyOutDir: false,
    lib: { entry: source('worker.ts'), formats: ['iife'], name: 'zen', fileName: () => 'worker.js' },
  },
};

/** Leaves alone the modules that are written afterwards. */
const writtenLater: Plugin = {
  name: 'written-later',
  enforce: 'pre',
  resolveId(id) {
    const name = /\/(addresses|drawings|styles)\.js$/.exec(id)?.[1];
    return name && { id: `./${name}.js`, external: true };
  },
  async writeBundle() {
    await build(worker);
    pack(glue, outDir, version);
  },
};

export default defineConfig({
  plugins: [pieces(), shadowStyles(), writtenLater],
  resolve: { alias },
  build: {
    outDir,
    emptyOutDir: true,
    target: 'es2023',
    cssTarget: 'esnext',
    license: { fileName: 'LICENSES-BUNDLED.md' },
    lib: {
      entry: {
        index: source('index.ts'),
        node: source('node.ts'),
        'node-worker': source('node-worker.ts'),
        'node-element': source('node-element.ts'),
        element: source('element/index.ts'),
      },
      formats: ['es'],
    },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      external: /^node:/,
      output: { chunkFileNames: 'shared-[hash].js', minify: true },
    },
  },
});
