// The move that was on the board. A reload restores the history's state as it was before the page's last save.
import type { SavedStudy } from './library';

const KEY = 'khagan.study-cursor';

export function keepCursor({ id, at, index, moves }: SavedStudy): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ id, at, index, moves }));
  } catch {
    // The history's own is at most a moment older.
  }
}

/** `study`, at the move where this tab last had that version of it. */
export function atCursor(study: SavedStudy): SavedStudy {
  try {
    const { id, at, index, moves } = JSON.parse(sessionStorage.getItem(KEY) ?? '') as SavedStudy;
    return id === study.id && at === study.at && index === study.index ? { ...study, moves } : study;
  } catch {
    return study;
  }
}
