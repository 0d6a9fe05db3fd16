// The games that are open on the analysis board: where they come from, and how they outlive a reload.
import { useEffect } from 'preact/hooks';
import type { GameRecord, PositionQuery, Side, TableState } from '../generated/protocol';
import { get, path, post } from '../lib/api';
import { findGame, games, loadGame } from '../lib/catalogue';
import { remembered } from '../lib/preferences';
import { navigate, rewriteAddress } from '../lib/router';
import { linkTo, readLink } from './links';
import { Study } from './study';
import { extend, movesTo } from './tree';

/** Browsers limit how often an address may change. */
const SAVE_AFTER_MS = 350;

export interface Shelf {
  records: GameRecord[];
  index: number;
  study: Study;
  /** The side that the visitor played. */
  side?: Side;
}

interface Saved {
  records: GameRecord[];
  index: number;
  moves: string[];
}

const lastGame = remembered('analysis-game', '');
export const usualGame = () => (findGame(lastGame.value) ?? games.value[0])?.id;

/** The rules of a position, and the visitor's side if it is a table's. */
export async function loadRules({ table, game, options }: PositionQuery) {
  if (!table) return { game: await loadGame(game ?? '', options) };
  const state = await get<Required<TableState>>(path`/tables/${table}`);
  return { game: state.info, side: state.table.you[0] };
}

export async function openGame(records: GameRecord[], index: number): Promise<Shelf> {
  const record = records[index];
  if (!record) throw new Error('There is no such game.');
  const { game, side } = await loadRules(record.start);
  const study = new Study(game, record);
  await study.load(study.root);
  lastGame.value = game.id;
  return { records, index, study, side };
}

/** All the shelf's games, the open one as it is now. */
export const recordsOf = ({ records, index, study }: Shelf) => records.with(index, study.record());

export async function openPosition(position: PositionQuery): Promise<Shelf> {
  const line = () => post<GameRecord>('/position/record', position);
  const stored = position.table && !position.fen && (await get<GameRecord>(path`/tables/${position.table}/record`));
  const shelf = await openGame([stored || (await line())], 0);
  const { study } = shelf;
  if (position.moves) study.goTo(stored ? extend(study.root, (await line()).moves) : study.mainLine.at(-1));
  return shelf;
}

/** What the address names, or all that was on the board when this entry of the history was left. */
export async function openAddress(query: URLSearchParams, table?: string): Promise<Shelf> {
  const saved = (history.state as { shelf?: Saved } | null)?.shelf;
  const position = readLink(query);
  const shelf = await (saved
    ? openGame(saved.records, saved.index)
    : openPosition({ ...position, game: position.game ?? usualGame(), table: table ?? position.table }));
  const { study } = shelf;
  for (const uci of saved?.moves ?? []) study.goTo(study.current.value.children.find((child) => child.uci === uci));
  await study.load(study.current.value);
  return shelf;
}

/** A link to the position on the board, with the moves that lead to it. */
export function linkOf(study: Study): string {
  const { fen, ...position } = study.query(study.current.value);
  const isStored = position.table && study.heading.tags.length > 0;
  return linkTo('/analysis', { ...position, fen: isStored || fen === study.game.startFen ? undefined : fen });
}

function save(shelf: Shelf, address?: string): void {
  const saved: Saved = { records: recordsOf(shelf), index: shelf.index, moves: movesTo(shelf.study.current.value) };
  try {
    rewriteAddress(address, { shelf: saved });
  } catch {
    // More than this browser keeps: the address still holds the line.
    rewriteAddress(address);
  }
}

/** Shows other games in a new entry of the history, so that Back returns to the work on these. */
export function turnTo(shelf: Shelf): void {
  navigate(linkOf(shelf.study));
  save(shelf);
}

/** Keeps the position in the address, and the whole shelf in the browser's history. */
export function useSaving(shelf: Shelf): void {
  const { study } = shelf;
  useEffect(() => {
    const { pathname } = location;
    const timer = setTimeout(() => {
      if (location.pathname !== pathname) return;
      save(shelf, pathname === '/analysis' ? linkOf(study) : undefined);
    }, SAVE_AFTER_MS);
    return () => clearTimeout(timer);
  }, [shelf, study.version]);
}
