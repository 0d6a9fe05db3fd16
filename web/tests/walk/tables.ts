import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { pieceName } from '../../src/board/model';
import type { ClockView, Command, Created, GameInfo, Mine, PositionView } from '../../src/generated/protocol';
import type { Side, TableState } from '../../src/generated/protocol';
import { ofSide, SIDES } from '../../src/lib/sides';
import type { Client } from '../harness/client';
import { checkBoard, illegalStep, look, lookingSteps, pickMove, play, type Look } from './board';
import { eventually, pathOf, type Place, type Step, type Walker } from './walker';

type State = Required<TableState>;

/** A clock shows whole seconds, and a busy machine may hand the page its reading late. */
const CLOCK_SLACK_MS = 3000;

const idAt = (page: Page) => pathOf(page).slice('/t/'.length);
const movesOf = ({ table }: TableState) => table.moves.map((move) => move.uci);

/** Games at one screen, and against a rival who has no browser. Zen is left out, as no seed repeats its moves. */
export class Tables implements Place {
  readonly paths = /^\/t\//;
  /** The moves that each table must have. */
  private readonly played = new Map<string, string[]>();

  constructor(
    private readonly walker: Walker,
    private readonly rival: Client,
  ) {}

  async open(id: string): Promise<void> {
    const { walker } = this;
    const game = await walker.call<GameInfo>(`/games/${id}`);
    const clocks = game.clocks.offer.filter((clock) => parseInt(clock) >= 5);
    const clock = walker.dice.pick(clocks.length > 0 ? clocks : ['15+10']);
    await (walker.dice.chance(0.5) ? this.sitAlone(game, clock) : this.joinRival(game, clock));
    await walker.page.locator('.board').waitFor();
    this.played.set(idAt(walker.page), []);
    await this.runOn(await this.state());
  }

  private async sitAlone({ title }: GameInfo, clock: string): Promise<void> {
    const { walker } = this;
    const { page } = walker;
    walker.log(`Start ${title} at one screen, ${clock}`);
    await page.getByRole('banner').getByRole('link', { name: 'Khagan' }).click();
    await page.getByRole('article', { name: title, exact: true }).getByRole('button').first().click();
    for (const name of ['One screen', clock]) await page.getByRole('radio', { name, exact: true }).check();
    await walker.press(page.getByRole('dialog').getByRole('button', { name: 'Play', exact: true }));
    await page.waitForURL(/\/t\//);
  }

  private async joinRival({ id: game, title }: GameInfo, clock: string): Promise<void> {
    const { walker } = this;
    const side = walker.dice.pick(SIDES);
    walker.log(`Join a friend who has ${side} in ${title}, ${clock}`);
    const { id } = await this.rival.call<Created>('/tables', { game, clock, side, opponent: { kind: 'friend' } });
    await walker.page.goto(`/t/${id}`);
    await walker.press(walker.button(/^Play as /));
  }

  async steps(): Promise<Step[]> {
    const { walker } = this;
    const state = await this.state();
    const { table, info: game, position } = state;
    if (table.draft) return this.draftSteps(state);
    const isPresent = (await look(walker.page)).currentMove === table.moves.length - 1;
    if (!isPresent) return [this.stepTo(table.moves.length, 6), this.stepTo(walker.dice.below(table.moves.length), 2)];
    const steps = lookingSteps(walker, position);
    if (table.moves.length > 1) steps.push(this.stepTo(1 + walker.dice.below(table.moves.length - 1), 2));
    if (table.result) return [...steps, { weight: 4, take: () => this.open(game.id) }];

    const [, second] = table.you;
    if (table.you.includes(position.turn)) {
      steps.push(illegalStep(walker, position, (query) => walker.call(`/tables/${table.id}/${query}`)));
      steps.push({ weight: 10, losable: true, take: () => this.move(state) });
    } else steps.push({ weight: 14, take: () => this.runOn(state, 1) });
    steps.push({ weight: 1, take: () => this.runOn(state) });
    if (second && table.can.includes('takeBack')) steps.push({ weight: 2, take: () => this.takeBack(state) });
    if (table.moves.length > 2) steps.push({ weight: 0.5, take: () => this.resign(state) });
    return steps;
  }

  private draftSteps(state: State): Step[] {
    const { walker } = this;
    const pick = async () => {
      const { army } = walker.dice.pick(state.table.draft?.armies ?? []);
      const square = walker.dice.pick(Object.keys(army));
      walker.log(`Click ${square} in the draft`);
      await walker.press(walker.page.locator(`[data-square="${square}"]`));
    };
    return [
      { weight: 6, losable: true, take: pick },
      { weight: 9, take: () => this.endDraft(state) },
    ];
  }

  private async endDraft(state: State): Promise<void> {
    const { walker } = this;
    walker.log('Ready, and Supers are given');
    await walker.press(walker.button('Ready'));
    await eventually(async () => expect((await this.state()).table.draft?.ready).toContain(true));
    for (let { table } = await this.state(); table.draft; { table } = await this.state()) {
      const { stage, ready } = table.draft;
      const side = ready[1] ? 'white' : 'black';
      if (stage === 'supers') await this.send(state, side, { t: 'draft', do: 'suggest', stage, side, seed: 1 });
      await this.send(state, side, { t: 'draft', do: 'ready', stage, side });
    }
  }

  private move(state: State) {
    const { table, position, info: game } = state;
    const move = pickMove(this.walker.dice, position);
    this.played.set(table.id, [...movesOf(state), move.uci]);
    return play(this.walker, { game, position, move }, async () => (await this.state()).position);
  }

  /** Moves that the page only hears of: the rival's, and the walker's own from another device. */
  private async runOn(state: State, plies = this.walker.dice.below(14)): Promise<void> {
    if (state.table.draft || plies === 0) return;
    this.walker.log('From elsewhere:');
    for (let left = plies; left > 0 && !state.table.result; left--) {
      const { uci, san } = pickMove(this.walker.dice, state.position);
      this.walker.log(san);
      await this.send(state, state.position.turn, { t: 'move', uci, after: state.table.step });
      this.played.set(state.table.id, [...movesOf(state), uci]);
      state = await this.state();
    }
  }

  private async takeBack(state: State): Promise<void> {
    this.walker.log('Take back');
    this.played.set(state.table.id, movesOf(state).slice(0, -1));
    await this.walker.press(this.walker.button('Take back'));
  }

  private async resign(state: State): Promise<void> {
    const side = this.walker.dice.pick(SIDES);
    this.walker.log(`From elsewhere: ${side} resigns`);
    await this.send(state, side, { t: 'resign' });
  }

  private stepTo(ply: number, weight: number): Step {
    const { walker } = this;
    async function take() {
      walker.log(`Go to ply ${ply}`);
      const moves = walker.page.getByRole('list', { name: 'Moves' }).getByRole('button');
      await walker.press(moves.nth(Math.max(ply, 1) - 1));
      if (ply === 0) await walker.page.keyboard.press('Home');
      return async () => expect((await look(walker.page)).currentMove + 1, 'the ply shown').toBe(ply);
    }
    return { weight, losable: ply > 0, take };
  }

  private state(page = this.walker.page): Promise<State> {
    return this.walker.call(`/tables/${idAt(page)}`);
  }

  private send({ table }: State, side: Side, command: Command): Promise<unknown> {
    return (table.you.includes(side) ? this.walker : this.rival).call(`/tables/${table.id}`, command);
  }

  async checkShown(page: Page): Promise<void> {
    const state = await this.state(page);
    const { table, info: game } = state;
    const seen = await look(page);
    if (table.draft) return checkDraft(seen, state);
    checkClocks(seen, table.clock, (await this.state(page)).table.clock);
    expect(seen.moves, 'the list of moves').toEqual(table.moves.map((move) => move.san));
    const ply = seen.currentMove + 1;
    if (ply < table.moves.length) {
      checkBoard(seen, game, await this.walker.call<PositionView>(`/tables/${table.id}/positions/${ply}`));
      return expect(seen.line, 'the line').toMatch(/earlier/);
    }
    const { position } = state;
    // After a resignation, what the last position offered no longer holds.
    checkBoard(seen, game, position, table.result && !position.outcome ? [] : position.notes);
    if (table.result) expect(seen.line, 'the line').toContain(table.result.text);
    else if (table.you.includes(position.turn) && !seen.isRefusal)
      expect(seen.line, 'the news of one’s own move').toContain(position.recap?.text ?? '');
  }

  async checkKept(): Promise<void> {
    const listed = (await this.walker.call<Mine>('/mine')).tables.map((table) => table.id);
    expect([...this.played.keys()], 'the tables that were asked for').toEqual(expect.arrayContaining(listed));
    const check = async ([id, moves]: [string, string[]]) => {
      const state = await this.walker.call<TableState>(`/tables/${id}`);
      expect(movesOf(state), `the moves of table ${id}`).toEqual(moves);
      expect(state.table.you, `the seat at table ${id}`).not.toEqual([]);
      if (!state.table.result) expect(listed, 'one’s games').toContain(id);
    };
    await Promise.all([...this.played].map(check));
  }
}

function checkDraft({ labels }: Look, { table, info }: State): void {
  const shown = new Map(labels);
  const isShown = ([square, letter]: [string, string]) =>
    !letter || shown.get(square)?.includes(pieceName(info, letter));
  const armies = table.draft?.armies ?? [];
  if (!armies.some(({ army }) => Object.entries(army).every(isShown)))
    throw new Error(`The board does not show the drafted army ${JSON.stringify(armies[0]?.army)}.`);
}

/** The page was looked at between the server's two readings. */
function checkClocks({ clocks }: Look, before: ClockView | null, after: ClockView | null): void {
  expect(clocks, 'the clocks').toHaveLength(before ? 2 : 0);
  if (!before || !after) return;
  for (const side of SIDES) {
    const { time = '', running } = clocks.find((clock) => clock.side === side) ?? {};
    const ms = 1000 * time.split(':').reduce((sum, part) => 60 * sum + Number(part), 0);
    const slack = running ? CLOCK_SLACK_MS : 0;
    expect(running, `whether ${side}’s clock runs`).toBe(before.running === side);
    expect(ms, `${side}’s clock`).toBeLessThanOrEqual(ofSide(before.ms, side) + slack);
    expect(ms, `${side}’s clock`).toBeGreaterThan(ofSide(after.ms, side) - slack - 1000);
  }
}
