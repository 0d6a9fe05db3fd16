import type { BrowserContext, Request, Route } from 'playwright-core';

/** Lost on its way to the server, or done there with its answer lost. */
export type Loss = 'request' | 'answer';

const API = '**/site/**';

/** Lies between the page and the server, and can lose one request or one message of a table's socket. */
export class Network {
  /** What was lost since `lose`. */
  lost?: string;
  private wanted?: { loss: Loss; after: number };
  private readonly waiting = new Set<Request>();

  private constructor(private readonly context: BrowserContext) {}

  static async of(context: BrowserContext): Promise<Network> {
    const network = new Network(context);
    const { waiting } = network;
    context.on('request', (request) => {
      // The requests of a page that is left get no last word.
      if (request.isNavigationRequest()) waiting.clear();
      if (request.resourceType() === 'fetch') waiting.add(request);
    });
    context.on('requestfinished', (request) => waiting.delete(request));
    context.on('requestfailed', (request) => waiting.delete(request));
    context.on('pageclose', () => waiting.clear());
    await context.routeWebSocket(/\/site\/tables\//, (page) => {
      const server = page.connectToServer();
      page.onMessage((message) => {
        const loss = network.take(String(message));
        if (loss) server.onMessage(() => undefined);
        if (loss !== 'request') server.send(message);
        if (loss) void page.close();
      });
    });
    return network;
  }

  get isQuiet(): boolean {
    return this.waiting.size === 0;
  }

  /** Lets `after` of them through first. Routing turns the browser's cache off, so it lasts only until `mend`. */
  async lose(loss: Loss, after: number): Promise<void> {
    this.wanted = { loss, after };
    await this.context.route(API, (route) => this.pass(route));
  }

  async mend(): Promise<void> {
    this.wanted = this.lost = undefined;
    await this.context.unrouteAll({ behavior: 'wait' });
  }

  private take(what: string): Loss | undefined {
    if (!this.wanted || this.wanted.after-- > 0) return undefined;
    const { loss } = this.wanted;
    this.wanted = undefined;
    this.lost = `the ${loss} of ${what}`;
    return loss;
  }

  private async pass(route: Route): Promise<void> {
    const request = route.request();
    const loss = this.take(`${request.method()} ${new URL(request.url()).pathname}`);
    if (!loss) return route.continue();
    if (loss === 'answer') await route.fetch();
    await route.abort();
  }
}
