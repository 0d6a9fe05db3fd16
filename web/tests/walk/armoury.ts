import { isDeepStrictEqual } from 'node:util';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { pieceName } from '../../src/board/model';
import type { Armoury as Stored, GameInfo, SavedArmy } from '../../src/generated/protocol';
import { SIDES } from '../../src/lib/sides';
import { look } from './board';
import { entryOf, pathOf, type Place, type Step, type Walker } from './walker';

const sideAt = (page: Page) => SIDES.find((side) => pathOf(page).endsWith(`/${side}`));
const find = (armies: SavedArmy[], side?: string, name?: string | null) =>
  armies.find((army) => army.side === side && army.name === name);
const isSame = (one?: SavedArmy, other?: SavedArmy) =>
  !!one && isDeepStrictEqual([one.side, one.name, one.army], [other?.side, other?.name, other?.army]);

/** The saved armies of one game, and their editor. The walker never agrees to replace an army. */
export class Armoury implements Place {
  readonly paths = /^\/armoury/;
  private saved: SavedArmy[] = [];
  /** The saved army that each entry of a tab's history is editing, as it was when that entry last knew it. */
  private readonly editing = new Map<string, SavedArmy | undefined>();
  /** The only one that the last save may have changed. */
  private edited?: SavedArmy;

  constructor(
    private readonly walker: Walker,
    private readonly game: GameInfo,
  ) {}

  async open(): Promise<void> {
    this.walker.log('Go to the armoury');
    await this.walker.follow('/armoury');
  }

  steps(): Step[] {
    const { walker } = this;
    const { page } = walker;
    const side = sideAt(page);
    if (side)
      return [
        { weight: 8, losable: true, take: () => this.pick() },
        { weight: 12, losable: true, take: () => this.save(side) },
      ];
    const edit = async () => {
      const links = await page.locator(`main a[href^="/armoury/${this.game.id}/"]`).all();
      const link = walker.dice.pick(links);
      walker.log(`Open ${await link.getAttribute('href')}`);
      await walker.press(link);
    };
    return [{ weight: 30, losable: true, take: edit }];
  }

  private async pick(): Promise<void> {
    const { walker } = this;
    const { page, dice } = walker;
    const recruit = dice.pick(await page.getByRole('main').getByRole('radio').all());
    const own = (await look(page)).labels.filter(([, label]) => label.includes(','));
    const [square] = dice.pick(own);
    walker.log(`Put ${await recruit.getAttribute('aria-label')} on ${square}`);
    await recruit.check();
    await walker.press(page.locator(`[data-square="${square}"]`));
  }

  private async save(side: string) {
    const { walker } = this;
    const { page } = walker;
    const entry = await entryOf(page);
    const taken = this.saved.filter((army) => army.side === side).map((army) => army.name);
    const name = taken.length > 0 && walker.dice.chance(0.5) ? walker.dice.pick(taken) : walker.newMark();
    const labels = new Map((await look(page)).labels);
    const edited = this.saved.find((army) => isSame(army, this.editing.get(entry)));
    this.edited = edited;
    walker.log(`Save as ${name}`);
    await page.getByRole('textbox', { name: /name/ }).fill(name);
    await walker.press(walker.button('Save'));
    return async () => {
      if (taken.includes(name) && name !== edited?.name && (await page.getByRole('dialog').count())) return;
      const { armies } = await this.stored();
      const stored = find(armies, side, name);
      expect(await page.getByRole('heading', { name }).count(), 'the army in the armoury').toBe(1);
      expect(stored, 'the saved army').toBeDefined();
      // The editor leaves out the squares that a side does not get at its table.
      for (const [square, letter] of Object.entries(stored?.army ?? {}))
        if (letter && labels.get(square) !== square)
          expect(labels.get(square), 'the saved army').toContain(pieceName(this.game, letter));
      if (edited && name !== edited.name) expect(find(armies, side, edited.name), 'the old name').toBeUndefined();
      this.editing.set(entry, stored);
    };
  }

  /** An editor that is seen for the first time has the army that its address names. */
  async checkShown(page: Page): Promise<void> {
    const entry = await entryOf(page);
    const name = new URL(page.url()).searchParams.get('name');
    if (!this.editing.has(entry)) this.editing.set(entry, find(this.saved, sideAt(page), name));
  }

  async checkKept(): Promise<void> {
    const { armies } = await this.stored();
    for (const { side, name, army } of this.saved.filter((army) => !isSame(army, this.edited)))
      expect(find(armies, side, name)?.army, `the army ${name}`).toEqual(army);
    this.saved = armies;
  }

  private stored(): Promise<Stored> {
    return this.walker.call(`/armoury/${this.game.id}`);
  }
}
