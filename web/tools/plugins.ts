import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { pieceSvg } from './pieces.ts';

/** Puts each icon of icons.txt at /pieces/NAME.svg, so that a page loads only those that it shows. */
export function pieces(): Plugin {
  const icons = readFileSync(new URL('../icons.txt', import.meta.url), 'utf8')
    .trim()
    .split(/\s+/);
  return {
    name: 'pieces',
    generateBundle() {
      for (const icon of icons)
        this.emitFile({ type: 'asset', fileName: `pieces/${icon}.svg`, source: pieceSvg(icon) });
    },
    configureServer(server) {
      server.middlewares.use('/pieces', (request, response, next) => {
        const icon = icons.find((name) => request.url === `/${name}.svg`);
        if (icon) response.setHeader('content-type', 'image/svg+xml').end(pieceSvg(icon));
        else next();
      });
    },
  };
}

/** Gives each text file a .gz sibling, which the server sends as it is. */
export function gzipped(): Plugin {
  return {
    name: 'gzipped',
    writeBundle({ dir = 'dist' }) {
      const names = readdirSync(dir, { recursive: true, encoding: 'utf8' });
      for (const name of names.filter((file) => /\.(html|js|css|svg)$/.test(file))) {
        writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
      }
    },
  };
}
