const TICK_MS = 1000;
/** A tick this much out means that the device slept, or that its clock was set. */
const JUMP_MS = 2500;

/** Calls `woken` whenever the page may have been asleep, until the function that it returns is called. */
export function onWaking(woken: () => void): () => void {
  const listening = new AbortController();
  const { signal } = listening;
  let lastTick = Date.now();
  const wake = () => {
    lastTick = Date.now();
    // A hidden tab's timers are always late.
    if (!document.hidden) woken();
  };
  const timer = setInterval(() => {
    if (Math.abs(Date.now() - lastTick - TICK_MS) > JUMP_MS) wake();
    lastTick = Date.now();
  }, TICK_MS);
  document.addEventListener('visibilitychange', wake, { signal });
  addEventListener('pageshow', (event) => event.persisted && wake(), { signal });
  return () => {
    listening.abort();
    clearInterval(timer);
  };
}
