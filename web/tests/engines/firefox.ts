// The system's own Firefox, over WebDriver BiDi, which needs no geckodriver.
import { launch } from 'puppeteer-core';
import { findProgram } from '../harness/programs';
import type { Driver } from './driver';

/** Beside what Puppeteer turns off. With no names resolved, whatever service is missed here reaches nobody. */
const OFFLINE = {
  'network.dns.disabled': true,
  'network.trr.mode': 5,
  'network.proxy.type': 0,
  'network.captive-portal-service.enabled': false,
  'dom.push.connection.enabled': false,
  'browser.region.network.url': '',
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
};

export async function startFirefox(): Promise<Driver> {
  const browser = await launch({
    browser: 'firefox',
    executablePath: findProgram('KHAGAN_FIREFOX', 'firefox-esr', 'firefox'),
    extraPrefsFirefox: OFFLINE,
    // A release build ignores `services.settings.server` without this.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  });
  const page = (await browser.pages())[0] ?? (await browser.newPage());
  return {
    open: (url) => page.goto(url),
    back: () => page.goBack(),
    reload: () => page.reload(),
    resize: (width, height) => page.setViewport({ width, height }),
    evaluate: (expression) => page.evaluate(expression),
    async stroke(from, ...onward) {
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      for (const { x, y } of onward) await page.mouse.move(x, y);
      await page.mouse.up();
    },
    type: (text) => page.keyboard.type(text),
    chooseFile: async (path) => (await page.$('input[type=file]'))?.uploadFile(path),
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}
