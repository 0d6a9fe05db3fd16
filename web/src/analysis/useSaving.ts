// How the work on the board outlives it: in the address, in the tab's history and in the browser's library.
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { randomKey } from '../lib/api';
import { useLatest } from '../lib/hooks';
import { toast } from '../lib/notices';
import { useLeaving, useRewrite } from '../lib/router';
import { keepCursor } from './cursor';
import { findStudy, isHomeless, keepStudy } from './library';
import { positionLink, studyFragment } from './links';
import { savedOf, type HistoryState, type Shelf } from './shelf';

/** Browsers limit how often an address may change. */
const SAVE_AFTER_MS = 350;
/** No browser is troubled by an address of this length. */
const LONGEST_FRAGMENT = 60_000;

/** Writes the visitor's changes to the library, but never over another tab's. */
function file(shelf: Shelf): void {
  const { filed } = shelf;
  if ((findStudy(filed.id)?.at ?? 0) > filed.at) {
    filed.id = randomKey();
    toast('This study was changed in another tab too. Both versions are kept, under “Your studies”.');
  }
  filed.at = Math.max(Date.now(), filed.at + 1);
  keepStudy(savedOf(shelf));
}

async function addressOf({ study, filed }: Shelf): Promise<string> {
  const page = location.pathname === '/analysis' ? positionLink(study) : location.pathname;
  const isTablesOwn = study.isTablesGame && filed.at === 0;
  const fragment = isTablesOwn ? '' : await studyFragment(study);
  return page + (fragment.length > LONGEST_FRAGMENT ? '' : fragment);
}

export function useSaving(shelf: Shelf): void {
  const { study } = shelf;
  const rewrite = useRewrite();
  const filedEdits = useRef(0);

  function fileEdits() {
    if (filedEdits.current !== study.edits) file(shelf);
    filedEdits.current = study.edits;
  }

  function save(address?: string) {
    fileEdits();
    const saved = savedOf(shelf);
    keepCursor(saved);
    const state: HistoryState = { shelf: saved, homeless: isHomeless(shelf.filed.id) };
    try {
      rewrite(address, state);
    } catch {
      // More than this browser keeps in its history. The library has the visitor's own work.
    }
  }

  const latest = useLatest(save);
  useLeaving(save);
  // After Back it is too late to tell this entry of the history which study is its own, so it is told at once.
  useLayoutEffect(() => {
    save();
    return () => latest.current();
  }, []);
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => {
      fileEdits();
      void addressOf(shelf).then((address) => wanted && latest.current(address));
    }, SAVE_AFTER_MS);
    return () => (clearTimeout(timer), void (wanted = false));
  }, [study.version]);
}
