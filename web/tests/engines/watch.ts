// WebKit's driver can't read the console. So both engines get the page through a proxy that adds one script to it.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { preview } from 'vite';
import type { Front } from '../harness/front';

const WATCH = '/watch.js';

/** Runs before the page's own scripts. A report is synchronous, so that it arrives before a test can end. */
function reportErrors(to: string) {
  function report(...parts: unknown[]) {
    const request = new XMLHttpRequest();
    request.open('POST', to, false);
    request.send(`${location.pathname}: ${parts.map(String).join(' ')}`);
  }
  addEventListener('error', (event) => report(event.message, `${event.filename}:${event.lineno}`));
  addEventListener('unhandledrejection', (event) => report(event.reason));
  addEventListener('securitypolicyviolation', (event) => report(event.violatedDirective, event.blockedURI));
  Object.assign(console, { error: report });
}

/** Serves what `address` does, and adds each uncaught error, console error and breach of the content policy to `errors`. */
export async function watchErrors(address: string, errors: string[]): Promise<Front> {
  async function answer(request: IncomingMessage, response: ServerResponse, passOn: () => void) {
    if (request.url === WATCH && request.method === 'POST') {
      errors.push(await text(request));
      response.end();
    } else if (request.url === WATCH) {
      response.setHeader('content-type', 'text/javascript').end(`(${String(reportErrors)})('${WATCH}')`);
    } else if (request.headers.accept?.startsWith('text/html')) {
      const page = await fetch(new URL(request.url ?? '', address), { headers: { accept: 'text/html' } });
      const kept = [...page.headers].filter(([name]) => !/^(content-(length|encoding)|transfer-encoding)$/.test(name));
      response.writeHead(page.status, kept.flat());
      response.end((await page.text()).replace('<script', `<script src="${WATCH}"></script><script`));
    } else passOn();
  }

  const proxy = await preview({
    configFile: false,
    appType: 'custom',
    logLevel: 'silent',
    preview: { host: '127.0.0.1', port: 0, proxy: { '/': { target: address, ws: true } } },
    plugins: [
      {
        name: 'watch',
        configurePreviewServer: ({ middlewares }) =>
          void middlewares.use((request, response, next) => void answer(request, response, next).catch(next)),
      },
    ],
  });
  return { address: proxy.resolvedUrls?.local[0] ?? '', close: () => proxy.close() };
}
