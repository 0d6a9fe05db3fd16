// The games that are open on the analysis board, and where they come from.
import type { GameRecord, PositionQuery, Side, TableState } from '../generated/protocol';
import { get, path, post, randomKey } from '../lib/api';
import { findGame, games, loadGame } from '../lib/catalogue';
import { remembered } from '../lib/preferences';
import { navigate } from '../lib/router';
import { atCursor } from './cursor';
import { holdsStudy, unpackStudy } from './fragment';
import { findStudy, keepStudy, type SavedStudy } from './library';
import { positionLink, readLink } from './links';
import { Study } from './study';
import { extend, follow, movesTo } from './tree';

export interface Shelf {
  records: GameRecord[];
  index: number;
  study: Study;
  /** The side that the visitor played. */
  side?: Side;
  /** Its place in the library, which it takes with the visitor's first change. */
  filed: Pick<SavedStudy, 'id' | 'at'>;
}

/** What an entry of the tab's history holds. Those of earlier versions have no `id` and `at`. */
export interface HistoryState {
  shelf: Omit<SavedStudy, 'id' | 'at'> & Partial<SavedStudy>;
  /** The library had no room for it. */
  homeless?: boolean;
}

const lastGame = remembered('analysis-game', '');
export const usualGame = () => (findGame(lastGame.value) ?? games.value[0])?.id;

/** The rules of a position with the options that hold, and the visitor's side if it is a table's. */
export async function loadRules({ table, game, options }: PositionQuery) {
  if (!table) return { game: await loadGame(game ?? '', options), options };
  const state = await get<Required<TableState>>(path`/tables/${table}`);
  return { game: state.info, options: state.table.settings.options, side: state.table.you[0] };
}

export async function openGame(records: GameRecord[], index: number, shown: string[] = []): Promise<Shelf> {
  const record = records[index];
  if (!record) throw new Error('There is no such game.');
  const { game, side } = await loadRules(record.start);
  const study = new Study(game, record);
  study.goTo(follow(study.root, shown));
  await study.load(study.root);
  await study.load(study.current.value);
  lastGame.value = game.id;
  return { records, index, study, side, filed: { id: randomKey(), at: 0 } };
}

/** All the shelf's games, the open one as it is now. */
export const recordsOf = ({ records, index, study }: Shelf) => records.with(index, study.record());

export async function openPosition(position: PositionQuery): Promise<Shelf> {
  const line = () => post<GameRecord>('/position/record', position);
  const stored = position.table && !position.fen && (await get<GameRecord>(path`/tables/${position.table}/record`));
  const shelf = await openGame([stored || (await line())], 0);
  const { study } = shelf;
  if (position.moves) study.goTo(stored ? extend(study.root, (await line()).moves) : study.mainLine.at(-1));
  await study.load(study.current.value);
  return shelf;
}

export function savedOf(shelf: Shelf): SavedStudy {
  const { filed, index, study } = shelf;
  return { ...filed, records: recordsOf(shelf), index, moves: movesTo(study.current.value) };
}

export async function openSaved({ id, at, records, index, moves }: SavedStudy): Promise<Shelf> {
  return { ...(await openGame(records, index, moves)), filed: { id, at } };
}

/** The library's copy may be the newer: by the last moment before Back, or by another tab's work. */
function savedInHistory(): SavedStudy | undefined {
  const state = history.state as Partial<HistoryState> | null;
  if (!state?.shelf) return undefined;
  const saved = { id: randomKey(), at: 0, ...state.shelf };
  const kept = findStudy(saved.id);
  if (kept && kept.at > saved.at) return kept;
  if (state.homeless) keepStudy(saved);
  return saved;
}

let turningTo: Shelf | undefined;

/** Shows other games in a new entry of the history, so that Back returns to the work on these. */
export function turnTo(shelf: Shelf): void {
  turningTo = shelf;
  navigate(positionLink(shelf.study));
}

/** What the address names, or all that was on the board when this entry of the history was left. */
export async function openAddress(query: URLSearchParams, table?: string): Promise<Shelf> {
  const ready = turningTo;
  turningTo = undefined;
  if (ready) return ready;
  const saved = savedInHistory();
  if (saved) return openSaved(atCursor(saved));
  if (holdsStudy(location.hash)) {
    const { record, shown } = await unpackStudy(location.hash);
    return openGame([record], 0, shown);
  }
  const position = readLink(query);
  return openPosition({ ...position, game: position.game ?? usualGame(), table: table ?? position.table });
}
