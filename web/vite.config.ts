import { defineConfig } from 'vite';
import { gzipped, pieces } from './tools/plugins.ts';

// `npm run dev` and `vite preview` serve the page from here, and pass the rest to a running `khagan serve`.
const backend = { target: process.env.KHAGAN_SERVER ?? 'http://127.0.0.1:8080', ws: true };

export default defineConfig({
  plugins: [pieces(), gzipped()],
  // The content policy allows no data: addresses.
  build: { assetsInlineLimit: 0, reportCompressedSize: false, modulePreload: { polyfill: false } },
  server: { proxy: { '/site': backend, '/api': backend, '/game': backend } },
});
