// A board with its piece card and its line, at a table or on the analysis board: reading it, and playing on it.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { describePiece, kindOf, pieceAt, pieceState } from '../../src/board/model';
import { movesBetween, needsAsking } from '../../src/board/moves';
import type { GameInfo, MoveView, Note, PieceView, PositionView } from '../../src/generated/protocol';
import { ofSide } from '../../src/lib/sides';
import type { Dice } from './dice';
import type { Check, Step, Walker } from './walker';

/** All in one look, so that no part is from another moment. */
export function look(page: Page) {
  return page.evaluate(() => {
    const all = (selector: string) => [...document.querySelectorAll<HTMLElement>(selector)];
    const text = (selector: string) => all(selector)[0]?.textContent ?? '';
    const squares = all('.board [data-square]').map((cell) => ({ cell, box: cell.getBoundingClientRect() }));
    const drawn = all('.board .pieces .piece').map((piece) => {
      const { x, y, width, height } = piece.getBoundingClientRect();
      const [across, down] = [x + width / 2, y + height / 2];
      const under = squares.find(
        ({ box }) => across > box.x && across < box.right && down > box.y && down < box.bottom,
      );
      const art = piece.querySelector<HTMLElement>('.art');
      const icon = /([\w-]+)\.svg/.exec(art?.style.backgroundImage ?? '')?.[1];
      const signs = ['.art.dark', '.badge.super', '.badge.lock'].map((sign) => !!piece.querySelector(sign));
      return [under?.cell.dataset.square, icon, ...signs].join();
    });
    const moves = all('[aria-label=Moves] button');
    return {
      fen: all('.board')[0]?.dataset.fen,
      drawn,
      labels: squares.map(({ cell }) => [cell.dataset.square ?? '', cell.ariaLabel ?? ''] as const),
      selected: all('.board [aria-selected=true]')[0]?.dataset.square,
      card: text('.piece-guide .piece-card'),
      line: text('.note-line'),
      news: text('.note-line [role=status]'),
      isRefusal: all('.note-line.refused').length > 0,
      moves: moves.map((move) => move.textContent),
      currentMove: moves.findIndex((move) => move.ariaCurrent === 'true'),
      movesAndComments: text('[aria-label=Moves]'),
      clocks: all('[data-side]:has([role=timer])').map((seat) => ({
        side: seat.dataset.side,
        time: /\d+(:\d\d)+/.exec(seat.querySelector('[role=timer]')?.textContent ?? '')?.[0] ?? '',
        running: !!seat.querySelector('[role=timer].running'),
      })),
    };
  });
}

export type Look = Awaited<ReturnType<typeof look>>;

/** The reasons that the server has given for refused tries, by position. */
const reasons = new Map<string, string[]>();

/** `notes` are those that the line should give, where they are not the position's own. */
export function checkBoard(seen: Look, game: GameInfo, position: PositionView, notes = position.notes): void {
  expect(seen.fen, 'the board’s position').toBe(position.fen);
  const pictures = position.pieces.map(({ square, side, letter, power, hasSuper }) => {
    const isDark = ofSide(game.sides, side).shade === 'dark';
    return [square, kindOf(game, power?.letter ?? letter)?.icon, isDark, !!hasSuper, !!power?.locked].join();
  });
  expect(seen.drawn.toSorted(), 'the pieces drawn').toEqual(pictures.toSorted());
  const labels = new Map(seen.labels);
  for (const piece of position.pieces)
    expect(labels.get(piece.square), 'a square’s label').toContain(describePiece(game, piece));

  const selected = pieceAt(position, seen.selected);
  // The card may stay with a piece that has been taken, but that has no power and no Super.
  const taken = game.pieces.map(({ letter }): PieceView => ({ square: '', side: 'white', letter }));
  checkCard(seen, game, selected ? [selected] : [...position.pieces, ...taken]);

  if (seen.isRefusal) {
    const stuck = seen.selected && position.stuck[seen.selected]?.text;
    expect([stuck, ...(reasons.get(position.fen) ?? [])], 'the line’s refusal').toContain(seen.news);
  } else expect(seen.news, 'the line’s news').toBe(notes.map((note) => note.text).join(' '));
}

/** The card tells of one of these pieces, as it stands. */
function checkCard({ card }: Look, game: GameInfo, pieces: PieceView[]): void {
  const fits = (piece: PieceView) => {
    const kind = kindOf(game, piece.letter);
    const movesAs = kindOf(game, piece.power?.letter) ?? kind;
    const states = pieceState(game, piece);
    return (
      !!kind &&
      card.trim().startsWith(kind.name) &&
      card.includes(movesAs?.description ?? '') &&
      states.every((state) => card.toLowerCase().includes(state.toLowerCase())) &&
      (!kind.super || card.includes(kind.super.description) === !!piece.hasSuper)
    );
  };
  const [only, second] = pieces;
  const wanted = only && !second ? describePiece(game, only) : 'a piece as it stands';
  if (!pieces.some(fits)) throw new Error(`The piece card should show ${wanted}, and says: ${card}`);
}

/** Leans to the moves that change a piece's state, as those are what a page gets wrong. */
export function pickMove(dice: Dice, position: PositionView): MoveView {
  return dice.pick(position.moves, ({ kind, from, capture, promotion }) => {
    const piece = pieceAt(position, from);
    if (kind !== 'plain' || promotion) return 12;
    return piece?.power ? 8 : capture || piece?.hasSuper ? 4 : 1;
  });
}

const square = ({ page }: Walker, name: string) => page.locator(`.board [data-square="${name}"]`);

async function letGo(walker: Walker): Promise<void> {
  const chosen = walker.page.locator('.board [aria-selected=true]');
  if (await chosen.count()) await chosen.click();
}

async function carry(walker: Walker, from: string, to: string, { calmly = false } = {}): Promise<void> {
  await letGo(walker);
  if (walker.dice.chance(0.4)) {
    walker.log(`Drag ${from} to ${to}`);
    return square(walker, from).dragTo(square(walker, to));
  }
  walker.log(`Click ${from}, ${to}`);
  await square(walker, from).click();
  await (calmly ? square(walker, to).click() : walker.press(square(walker, to)));
}

/** Makes the move with the mouse. The card must then follow the piece, into the position that `after` gives. */
export async function play(
  walker: Walker,
  { game, position, move }: { game: GameInfo; position: PositionView; move: MoveView },
  after: () => Promise<PositionView>,
): Promise<Check> {
  const choices = movesBetween(position, move.from, move.to);
  const asks = needsAsking(choices);
  // A second click would put the question away.
  await carry(walker, move.from, move.to, { calmly: asks });
  walker.log(`for ${move.san}`);
  if (asks) await walker.press(walker.page.locator('.board [role=dialog] button').nth(choices.indexOf(move)));
  // The second half of a click on the answer chooses whatever lay under it.
  const isChosen = !(asks && walker.hasty);
  return async () => {
    const moved = pieceAt(await after(), move.to);
    if (moved && isChosen) checkCard(await look(walker.page), game, [moved]);
  };
}

export function lookingSteps(walker: Walker, position: PositionView): Step[] {
  async function choose() {
    const piece = walker.dice.pick(position.pieces, ({ power, hasSuper }) => (power ? 20 : hasSuper ? 5 : 1));
    await letGo(walker);
    walker.log(`Click the piece on ${piece.square}`);
    await walker.press(square(walker, piece.square));
  }
  const pressOne = (words: string, selector: string) => async () => {
    walker.log(words);
    await walker.press(walker.dice.pick(await walker.page.locator(selector).all()));
  };
  return [
    { weight: 2, take: choose },
    { weight: 0.5, take: pressOne('Pick a kind of piece in the guide', '.piece-row button') },
    { weight: 0.5, take: pressOne('Flip the board', '[aria-label="Flip the board"]') },
  ];
}

/** Tries a move to an empty square that the piece can't reach. The line must give the server's reason. */
export function illegalStep(
  walker: Walker,
  position: PositionView,
  why: (query: string) => Promise<Note | null>,
): Step {
  async function take() {
    const { dice } = walker;
    const from = dice.pick(position.pieces.filter((piece) => piece.side === position.turn)).square;
    const isBarred = (to: string) => !pieceAt(position, to) && movesBetween(position, from, to).length === 0;
    const to = dice.pick((await look(walker.page)).labels.map(([name]) => name).filter(isBarred));
    const reason = (await why(`why?from=${from}&to=${to}`))?.text ?? '';
    reasons.set(position.fen, [...(reasons.get(position.fen) ?? []), reason]);
    await carry(walker, from, to, { calmly: true });
    walker.log('which is not legal');
    return async () => expect((await look(walker.page)).news, 'the line’s reason').toBe(reason);
  }
  return { weight: 1.5, losable: true, take };
}
