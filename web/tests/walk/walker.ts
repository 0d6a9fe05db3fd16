import type { Locator, Page } from 'playwright-core';
import { vi } from 'vitest';
import { WAIT_MS } from '../harness/site';
import { Dice } from './dice';

/** Throws until what it looks for has come true. */
export type Check = () => Promise<unknown>;

export interface Step {
  weight: number;
  /** It is one gesture, so the page can be left to deal with a lost request by itself. */
  losable?: boolean;
  /** Tells the walker's `log` what it does. It may give back what must follow from it. */
  take: () => Promise<Check | void>;
}

/** A part of the site. */
export interface Place {
  paths: RegExp;
  /** What can be done there now. */
  steps(): Step[] | Promise<Step[]>;
  /** What a tab shows there is true. */
  checkShown?(page: Page): Promise<void>;
  /** The server still has all that was ever saved there. */
  checkKept?(): Promise<void>;
}

export const pathOf = (page: Page) => new URL(page.url()).pathname;

/** Names the entry of the history that a tab is at. It outlives a reload, and a change of its address. */
export const entryOf = (page: Page) => page.evaluate<string>('navigation.currentEntry.key');

export const eventually = (check: Check) => vi.waitFor(check, { timeout: WAIT_MS, interval: 25 });

/** The words that `Walker.newMark` gave, as found in a text. */
export const marksIn = (text: string): string[] => text.match(/mark\d+x/g) ?? [];

/** One person, with one or two tabs, who does what the dice say. */
export class Walker {
  readonly history: string[] = [];
  dice = new Dice('');
  /** This step's last click is a double one. */
  hasty = false;
  other?: Page;
  private marks = 0;

  constructor(public page: Page) {}

  log(words: string): void {
    this.history.push(`${this.history.pop()} ${words}`);
  }

  /** A word that has never been typed before, by which a text can be known again. */
  newMark(): string {
    return `mark${++this.marks}x`;
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  async press(target: Locator): Promise<void> {
    if (this.hasty) this.log('(double click)');
    await target.click({ clickCount: this.hasty ? 2 : 1 });
  }

  async follow(path: string): Promise<void> {
    await this.press(this.page.getByRole('banner').getByRole('navigation').locator(`[href="${path}"]`));
  }

  /** Asks the server as this person, past the page and its network. With a body, it is a POST. */
  async call<T>(path: string, data?: object): Promise<T> {
    const response = await this.page.request.fetch(`/site${path}`, data && { method: 'POST', data });
    if (!response.ok()) throw new Error(`${path}: ${await response.text()}`);
    return (await response.json()) as T;
  }
}
