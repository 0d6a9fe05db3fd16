// One worker, started when it is needed. Without shared memory, which a static page cannot have, a running search
// hears no message: so it is stopped by ending the worker, and the next question starts another.
import { KhaganError } from './errors.js';
import { host, type Hearing, type Thread } from './host.js';
import type { Answer, Question } from './messages.js';

export interface Asking {
  /** Gives the question up. */
  abort: AbortSignal;
  /** Makes the newest report the answer, or else the first one to come. */
  hurry: AbortSignal;
  onReport: (json: string) => void;
}

/** Settles as `work` does, unless the signal comes first. */
export function unless<T>(signal: AbortSignal, work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = () => reject(signal.reason as Error);
    if (signal.aborted) onAbort();
    signal.addEventListener('abort', onAbort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', onAbort));
  });
}

/** It takes one question at a time. */
export class Thinker {
  #running: { thread: Promise<Thread>; hearing: Hearing } | undefined;

  async ask(question: Question, { abort, hurry, onReport }: Asking): Promise<string> {
    const { thread: starting, hearing } = (this.#running ??= this.#start());
    let isThinking = true;
    const answer = new Promise<string>((resolve, reject) => {
      let newest: string | undefined;
      const onHurry = () => newest !== undefined && resolve(newest);
      hurry.addEventListener('abort', onHurry);
      hearing.onCrash = (reason) =>
        reject(new KhaganError({ code: 'worker', message: `Zen’s worker failed: ${reason}` }));
      hearing.onAnswer = (heard: Answer) => {
        isThinking = 'report' in heard;
        if ('done' in heard) return resolve(heard.done);
        if ('refused' in heard) return reject(new KhaganError(heard.refused));
        newest = heard.report;
        try {
          onReport(newest);
        } catch (error) {
          reject(error instanceof Error ? error : new Error(String(error)));
        }
        if (hurry.aborted) onHurry();
      };
      starting.then((thread) => (thread.setBusy(true), thread.ask(question))).catch(reject);
    });
    try {
      return await unless(abort, answer);
    } finally {
      hearing.onAnswer = () => {};
      if (isThinking) this.end();
      else (await starting).setBusy(false);
    }
  }

  end(): void {
    this.#running?.thread.then(
      (thread) => thread.end(),
      () => {},
    );
    this.#running = undefined;
  }

  #start() {
    // Each worker has its own, so that the last words of one that has been ended reach nobody.
    const hearing: Hearing = { onAnswer: () => {}, onCrash: () => {} };
    const thread = host.startThread({
      onAnswer: (answer) => hearing.onAnswer(answer),
      onCrash: (reason) => hearing.onCrash(reason),
    });
    return { thread, hearing };
  }
}
