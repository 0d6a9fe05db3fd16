import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { GameInfo, PositionView } from '../../src/generated/protocol';
import { checkBoard, illegalStep, look, lookingSteps, pickMove, play } from './board';
import { leaveAtOnce } from './browsing';
import { entryOf, marksIn, type Place, type Step, type Walker } from './walker';

/** What one entry of a tab's history must show, whenever the walker comes back to it. */
interface Study {
  game: GameInfo;
  moves: string[];
  /** How many moves its tree has had, and the marks in its comments. */
  size: number;
  marks: string[];
}

export class Analysis implements Place {
  readonly paths = /^\/analysis/;
  private readonly studies = new Map<string, Study>();

  constructor(private readonly walker: Walker) {}

  async open(game: string): Promise<void> {
    this.walker.log(`Open the analysis board for ${game}`);
    await this.walker.page.goto(`/analysis?game=${game}`);
  }

  async steps(): Promise<Step[]> {
    const { walker } = this;
    const study = await this.studyAt(walker.page);
    const { game, moves } = study;
    const position = await this.positionOf(study);
    const move = () => {
      const move = pickMove(walker.dice, position);
      study.moves = [...moves, move.uci];
      return play(walker, { game, position, move }, () => this.positionOf(study));
    };
    const stepBack = async () => {
      walker.log('Previous move');
      study.moves = moves.slice(0, walker.hasty ? -2 : -1);
      await walker.press(walker.button('Previous move'));
    };
    const comment = async () => {
      const mark = walker.newMark();
      walker.log(`Comment ${mark}`);
      const field = walker.page.getByRole('textbox', { name: 'Comment' });
      await field.fill(`${await field.inputValue()} ${mark}`);
      study.marks.push(mark);
      await leaveAtOnce(walker);
    };
    const why = (query: string) => walker.call<null>(`/position/${query}`, { game: game.id, moves });
    return [
      ...lookingSteps(walker, position),
      { weight: 7, take: comment },
      { weight: moves.length > 0 ? 3 : 0, losable: true, take: stepBack },
      ...(position.outcome ? [] : [{ weight: 9, losable: true, take: move }, illegalStep(walker, position, why)]),
    ];
  }

  async checkShown(page: Page): Promise<void> {
    const study = await this.studyAt(page);
    const position = await this.positionOf(study);
    const seen = await look(page);
    const marks = marksIn(seen.movesAndComments);
    checkBoard(seen, study.game, position);
    expect(seen.moves[seen.currentMove] ?? '', 'the move marked in the tree').toContain(position.lastMove?.san ?? '');
    expect(seen.moves.length, 'the moves of the study').toBeGreaterThanOrEqual(study.size);
    expect(marks, 'the comments of the study').toEqual(expect.arrayContaining(study.marks));
    Object.assign(study, { size: seen.moves.length, marks });
  }

  /** A new entry holds what its address names. */
  private async studyAt(page: Page): Promise<Study> {
    const entry = await entryOf(page);
    const known = this.studies.get(entry);
    if (known) return known;
    const query = new URL(page.url()).searchParams;
    expect(query.get('game'), 'the game in the address').not.toBeNull();
    const game = await this.walker.call<GameInfo>(`/games/${query.get('game')}`);
    const study = { game, moves: query.get('moves')?.split(',') ?? [], size: 0, marks: [] };
    this.studies.set(entry, study);
    return study;
  }

  private positionOf({ game, moves }: Study): Promise<PositionView> {
    return this.walker.call('/position', { game: game.id, moves });
  }
}
