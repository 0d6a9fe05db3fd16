import { useEffect, useState } from 'preact/hooks';
import type { AnalysisView, Evaluation } from '../generated/protocol';
import { messageOf, post } from '../lib/api';
import { remembered } from '../lib/preferences';
import type { Study } from './study';
import type { Node } from './tree';
import { finalEvaluation } from './words';

/** Zen is asked again and again, for longer each time, while the position stays. */
const THOUGHTS_MS = [200, 750, 3000];
/** A position that is only stepped through is not worth asking about. */
const SETTLE_MS = 120;
export const LINES = 3;

export const engineOn = remembered('analysis-engine', true);

export function evaluationOf(node: Node): Evaluation | undefined {
  if (node.view?.outcome) return finalEvaluation(node.view.outcome.winner);
  return node.analysis?.view.lines[0]?.evaluation ?? node.judged?.after;
}

/** Has Zen think about `node`, and leaves what it finds there. */
export function useEngine(study: Study, node: Node, on: boolean) {
  const [failure, setFailure] = useState<{ node: Node; text: string }>();
  const error = failure?.node === node ? failure.text : undefined;
  const wanted = on && !node.view?.outcome && !error;

  async function think(signal: AbortSignal) {
    for (const ms of THOUGHTS_MS.slice(node.analysis?.rounds)) {
      const found = await post<AnalysisView>(`/analysis?lines=${LINES}&ms=${ms}`, study.query(node), signal);
      const { view = found, rounds = 0 } = node.analysis ?? {};
      study.change(() => (node.analysis = { view: found.depth >= view.depth ? found : view, rounds: rounds + 1 }));
    }
  }

  useEffect(() => {
    if (!wanted) return;
    const leaving = new AbortController();
    const fail = (cause: unknown) => leaving.signal.aborted || setFailure({ node, text: messageOf(cause) });
    const timer = setTimeout(() => void think(leaving.signal).catch(fail), SETTLE_MS);
    return () => (clearTimeout(timer), leaving.abort());
  }, [node, wanted]);

  const thinking = wanted && (node.analysis?.rounds ?? 0) < THOUGHTS_MS.length;
  return { error: on ? error : undefined, thinking, retry: () => setFailure(undefined) };
}
