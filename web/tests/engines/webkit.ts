// WebKitGTK's MiniBrowser, over WebDriver. It has no headless mode, so it gets an X server of its own.
import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Builder, By } from 'selenium-webdriver';
import { vi } from 'vitest';
import { findProgram } from '../harness/programs';
import { WAIT_MS } from '../harness/site';
import type { Driver } from './driver';

/** No proxy, no desktop services and no graphics card. The browser itself calls nobody. */
const ALONE = {
  GIO_USE_PROXY_RESOLVER: 'dummy',
  GIO_USE_NETWORK_MONITOR: 'base',
  DBUS_SESSION_BUS_ADDRESS: 'disabled:',
  DBUS_SYSTEM_BUS_ADDRESS: 'disabled:',
  GSETTINGS_BACKEND: 'memory',
  NO_AT_BRIDGE: '1',
  GDK_BACKEND: 'x11',
  WEBKIT_DISABLE_COMPOSITING_MODE: '1',
};

export async function startWebKit(): Promise<Driver> {
  const [xvfb, webDriver] = [findProgram('KHAGAN_XVFB', 'Xvfb'), findProgram('KHAGAN_WEBKIT', 'WebKitWebDriver')];
  const home = mkdtempSync(join(tmpdir(), 'khagan-webkit-'));
  const children: ChildProcess[] = [];
  async function end() {
    for (const child of children.toReversed()) if (child.kill()) await once(child, 'exit');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  }

  try {
    const screen = spawn(xvfb, ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1600x1200x24'], {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    children.push(screen);
    const [display] = (await once(createInterface(screen.stdout), 'line')) as [string];
    const port = await freePort();
    const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${display}`, LANG: 'C.UTF-8', ...ALONE };
    const server = spawn(webDriver, [`--port=${port}`, '--host=127.0.0.1'], { env, stdio: 'ignore' });
    children.push(server);
    const address = `http://127.0.0.1:${port}`;
    await vi.waitFor(() => fetch(`${address}/status`), WAIT_MS);
    return await drive(address, end);
  } catch (error) {
    await end();
    throw error;
  }
}

/** The driver does not say which port it has taken, so it must be given one. */
async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function drive(address: string, end: () => Promise<void>): Promise<Driver> {
  const browser = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(address)
    .withCapabilities({
      browserName: 'MiniBrowser',
      'webkitgtk:browserOptions': { args: ['--automation', '--enable-dns-prefetching=false'] },
    })
    .build();
  return {
    open: (url) => browser.get(url),
    back: () => browser.navigate().back(),
    reload: () => browser.navigate().refresh(),
    async resize(width, height) {
      const toolbar = await browser.executeScript<number>('return outerHeight - innerHeight');
      const window = browser.manage().window();
      await window.setRect({ width, height: height + toolbar });
    },
    evaluate: (expression) => browser.executeScript(`return ${expression}`),
    stroke(from, ...onward) {
      const actions = browser.actions({ async: true });
      actions.move({ ...from, duration: 0 }).press();
      for (const point of onward) actions.move({ ...point, duration: 0 });
      return actions.release().perform();
    },
    type: (text) => browser.actions({ async: true }).sendKeys(text).perform(),
    chooseFile: (path) => browser.findElement(By.css('[type=file]')).sendKeys(path),
    screenshot: async () => Buffer.from(await browser.takeScreenshot(), 'base64'),
    close: () => browser.quit().finally(end),
  };
}
