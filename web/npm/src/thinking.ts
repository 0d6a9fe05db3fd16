// What Zen's worker does, in a browser and in Node.js.
import * as play from '../generated/play.js';
import { KhaganError } from './errors.js';
import { rulesFor, type Answer, type Job, type Question } from './messages.js';
import { startAtOnce } from './module.js';
import { makeDraft, makeGame, rulesOf } from './recipes.js';

/** It stays for as long as its net does, and with it what its searches have found. */
let kept: { zen: play.Zen; net: string | undefined } | undefined;

/** Any other error ends the worker, as its memory may then be damaged. */
export function think({ module, hashMb, net, afresh, job }: Question, answer: (answer: Answer) => void): void {
  startAtOnce(module);
  try {
    if (!kept || kept.net !== net?.name) {
      const zen = new play.Zen(hashMb, net?.file);
      kept?.zen.free();
      kept = { zen, net: net?.name };
    }
    if (afresh) kept.zen.forget();
    if (net?.isOwn) kept.zen.checkNet(rulesOf(rulesFor(job)));
    answer({ done: work(kept.zen, job, (report) => answer({ report })) });
  } catch (error) {
    if (!(error instanceof KhaganError)) throw error;
    answer({ refused: { code: error.code, message: error.message } });
  }
}

function work(zen: play.Zen, job: Job, report: (analysis: string) => void): string {
  if ('draft' in job) {
    const { white, level, seed } = job;
    return using(makeDraft(job.draft), (draft) =>
      job.do === 'army' ? zen.army(draft, white, level, seed) : zen.supers(draft, white, seed),
    );
  }
  const limits = new play.Limits(...job.bounds);
  return using(makeGame(job.game), (game) =>
    job.do === 'choose'
      ? zen.choose(game, job.level, limits, job.seed, { report })
      : zen.analyse(game, limits, job.lines, { report }),
  );
}

function using<T extends { free(): void }>(object: T, use: (object: T) => string): string {
  const result = use(object);
  object.free();
  return result;
}
