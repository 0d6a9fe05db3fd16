import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, vi } from 'vitest';
import { WAIT_MS } from '../harness/site';
import type { Driver, Point } from './driver';

const square = (name: string) => `[data-square="${name}"]`;

/** Someone with a mouse, in whichever browser the driver runs. */
export class Player {
  constructor(
    readonly driver: Driver,
    private readonly engine: string,
    private readonly address: string,
  ) {}

  /** Runs a function in the page. It can use nothing but its arguments. */
  run<Arguments extends unknown[], T>(script: (...all: Arguments) => T, ...all: Arguments): Promise<Awaited<T>> {
    return this.driver.evaluate(`(${String(script)})(...${JSON.stringify(all)})`) as Promise<Awaited<T>>;
  }

  async goto(path: string): Promise<void> {
    await this.driver.open(new URL(path, this.address).href);
    await this.sees('main h1');
  }

  /** Calls a route under /site from the page. With a body, it is a POST. */
  call<T>(path: string, body?: object): Promise<T> {
    const init = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const ask = async (url: string, init: RequestInit) => {
      const response = await fetch(url, init);
      if (!response.ok) throw new Error(`${url}: ${await response.text()}`);
      return (await response.json()) as T;
    };
    return this.run(ask, `/site${path}`, init ?? {});
  }

  /** An attribute of the first element that fits, or without one its value or text. */
  read(selector: string, attribute = ''): Promise<string | null> {
    return this.run(
      (selector, attribute) => {
        const element = document.querySelector<HTMLInputElement>(selector);
        return attribute
          ? (element?.getAttribute(attribute) ?? null)
          : (element?.value ?? element?.textContent ?? null);
      },
      selector,
      attribute,
    );
  }

  async sees(selector: string, text = ''): Promise<void> {
    await expect.poll(() => this.read(selector), { message: selector, timeout: WAIT_MS }).toEqual(containing(text));
  }

  /** Waits until a square's label, which names its piece and its marks, has these words. */
  async seesOn(name: string, words: string): Promise<void> {
    await expect.poll(() => this.read(square(name), 'aria-label'), { timeout: WAIT_MS }).toEqual(containing(words));
  }

  async seesPosition(fen: string): Promise<void> {
    await expect.poll(() => this.read('.board', 'data-fen'), { timeout: WAIT_MS }).toEqual(containing(fen));
  }

  /** Clicks the first element that fits, and whose name begins with `name`. */
  async click(selector: string, name = ''): Promise<void> {
    await this.driver.stroke(await this.pointAt(selector, name));
  }

  async clickSquares(...names: string[]): Promise<void> {
    for (const name of names) await this.click(square(name));
  }

  async drag(from: string, to: string): Promise<void> {
    const [start, end] = [await this.pointAt(square(from)), await this.pointAt(square(to))];
    const halfway = { x: Math.round((start.x + end.x) / 2), y: Math.round((start.y + end.y) / 2) };
    await this.driver.stroke(start, halfway, end);
  }

  /** Checks that nothing sticks out sideways. With KHAGAN_SHOTS set to a folder, it leaves a screenshot there. */
  async inspect(name: string): Promise<void> {
    const overflow = () => document.documentElement.scrollWidth - document.documentElement.clientWidth;
    expect.soft(await this.run(overflow), name).toBeLessThanOrEqual(0);
    const folder = process.env.KHAGAN_SHOTS;
    if (folder) writeFileSync(join(folder, `${name}-${this.engine}.png`), await this.driver.screenshot());
  }

  /** Waits until the element is still, and the mouse can reach it. */
  private pointAt(selector: string, name = ''): Promise<Point> {
    const find = async (selector: string, name: string) => {
      const nameOf = (element: Element) => (element.getAttribute('aria-label') ?? element.textContent).trim();
      const element = [...document.querySelectorAll(selector)].find((one) => nameOf(one).startsWith(name));
      if (!element) return 'is not on the page';
      element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
      const middle = ({ x, y, width, height } = element.getBoundingClientRect()) => ({
        x: Math.round(x + width / 2),
        y: Math.round(y + height / 2),
      });
      const before = middle();
      await new Promise(requestAnimationFrame);
      const { x, y } = middle();
      if (x !== before.x || y !== before.y) return 'is moving';
      const top = document.elementFromPoint(x, y);
      return element.contains(top) ? { x, y } : `lies under ${top?.outerHTML.slice(0, 100)}`;
    };
    return vi.waitFor(async () => {
      const found = await this.run(find, selector, name);
      if (typeof found === 'string') throw new Error(`${selector} ${name} ${found}`);
      return found;
    }, WAIT_MS);
  }
}

const containing = (text: string): unknown => expect.stringContaining(text);
