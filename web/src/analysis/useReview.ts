import { useEffect, useState } from 'preact/hooks';
import type { ReviewedMove } from '../generated/protocol';
import { messageOf, post } from '../lib/api';
import { announce } from '../lib/notices';
import type { Study } from './study';
import type { Node } from './tree';
import { FAULTS, judgesMove } from './words';

/** Writes a judgement into the tree. A fault gets its glyph, but the better move waits until it is asked for. */
function note(node: Node | undefined, judged: ReviewedMove) {
  if (!node?.parent) return;
  node.judged = judged;
  if (!judged.fault) return;
  if (!node.nags?.some(judgesMove)) node.nags = [FAULTS[judged.fault].nag, ...(node.nags ?? [])];
}

async function reviewRest(study: Study, signal: AbortSignal) {
  for (;;) {
    const line = study.mainLine;
    const next = line.find((node) => node.parent && !node.judged);
    if (!next) return announce('The review is ready.');
    const game = study.query(line.at(-1) ?? next);
    const found = await post<ReviewedMove[]>(`/review?from=${next.ply - 1}`, game, signal);
    study.change(() => found.forEach((judged) => note(line[judged.ply + 1], judged)));
  }
}

/** Has Zen go over the main line, a few moves at a time. */
export function useReview(study: Study, atOnce: boolean) {
  const [{ running, error }, setState] = useState<{ running: boolean; error?: string }>({ running: atOnce });
  useEffect(() => {
    if (!running) return;
    const leaving = new AbortController();
    reviewRest(study, leaving.signal).then(
      () => setState({ running: false }),
      (cause) => leaving.signal.aborted || setState({ running: false, error: messageOf(cause) }),
    );
    return () => leaving.abort();
  }, [running]);
  return { running, error, start: () => setState({ running: true }) };
}

/** The main line's faults, in their order. */
export const faultsOf = (study: Study) => study.mainLine.filter((node) => node.judged?.fault);
