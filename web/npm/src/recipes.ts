// Plain data from which the WebAssembly's objects are made: here, again after they have left their pool, and in a worker.
import * as play from '../generated/play.js';
import { compiledModule } from './module.js';
import { Pool } from './pool.js';

export interface RulesRecipe {
  id: string;
  /** None for a built-in game. */
  source: string | undefined;
  /** Keys and values in turn. */
  options: string[];
}

export interface GameRecipe {
  rules: RulesRecipe;
  fen: string | undefined;
  moves: string[];
  /** Whether a draw at the end of them is set aside. */
  playsOn: boolean;
}

export type Pick = { white: boolean } & ({ army: string[] } | { supers: string[] });

export interface DraftRecipe {
  rules: RulesRecipe;
  limit: number | undefined;
  /** In their order, as one side's army may move the other's. */
  picks: Pick[];
}

const RULES_KEPT = 64;
const rulesPool = new Pool(RULES_KEPT);
const known = new Map<string, { rules: () => play.Rules; texts?: MoveTexts }>();

/** The UCI of the moves that have come up, by their numbers. */
export type MoveTexts = (string | undefined)[];

function entryOf({ id, source, options }: RulesRecipe) {
  compiledModule();
  const key = JSON.stringify([id, source, options]);
  const entry = known.get(key) ?? { rules: rulesPool.hold(() => new play.Rules(id, source, options)) };
  if (known.size > RULES_KEPT) known.clear();
  known.set(key, entry);
  return entry;
}

export const rulesOf = (recipe: RulesRecipe): play.Rules => entryOf(recipe).rules();

export function moveTextsOf(recipe: RulesRecipe): MoveTexts {
  const entry = entryOf(recipe);
  return (entry.texts ??= new Array<string | undefined>(entry.rules().moveCount()));
}

export function makeGame({ rules, fen, moves, playsOn }: GameRecipe): play.Game {
  const game = new play.Game(rulesOf(rules), fen);
  for (const move of moves) game.replay(move);
  if (playsOn) game.playOn();
  return game;
}

export function applyPick(draft: play.Draft, pick: Pick): void {
  if ('army' in pick) draft.setArmy(pick.white, pick.army);
  else draft.setSupers(pick.white, pick.supers);
}

export function makeDraft({ rules, limit, picks }: DraftRecipe): play.Draft {
  const draft = new play.Draft(rulesOf(rules), limit);
  for (const pick of picks) applyPick(draft, pick);
  return draft;
}
