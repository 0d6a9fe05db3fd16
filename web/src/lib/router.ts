// The only code that changes the address, so that the view and the address bar cannot disagree.
import { batch, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { useLatest } from './hooks';

export type Params = Record<string, string>;

/** What a route's component is given: the address that it was opened at, whatever it has rewritten since. */
export interface PageProps {
  params: Params;
  query: URLSearchParams;
}

export const address = signal(new URL(location.href));

/** Replaced at each arrival by a link, `navigate` or Back. `view` grows when the view must start afresh. */
export const visit = signal({ view: 0, pathname: location.pathname });

const leavers = new Set<() => void>();
const leave = () => leavers.forEach((leaver) => leaver());

function arrive(): void {
  const { pathname } = location;
  const last = visit.peek();
  const stays = pathname === last.pathname && pathname === address.peek().pathname;
  batch(() => {
    address.value = new URL(location.href);
    visit.value = { view: last.view + (stays ? 0 : 1), pathname };
  });
}

export function navigate(to: string, { replace = false } = {}): void {
  leave();
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  if (location.pathname !== address.peek().pathname) scrollTo(0, 0);
  arrive();
}

/**
 * Changes the address of what is shown, and the `history.state` kept with it, and leaves the view as it is.
 * It throws if the browser will not keep the state. After a wait, use `useRewrite`.
 */
export function rewriteAddress(to: string | undefined, state: unknown = null): void {
  history.replaceState(state, '', to);
  address.value = new URL(location.href);
}

/** `rewriteAddress` for timers and late answers: it does nothing once the visitor has gone elsewhere. */
export function useRewrite(): typeof rewriteAddress {
  const own = visit.peek();
  return (to, state) => void (visit.peek() === own && rewriteAddress(to, state));
}

/**
 * Lets a view put its work away: before `navigate` or a link leaves it, when the tab is hidden, closed or reloaded,
 * and after Back or Forward. By then the address is another view's, so `putAway` writes through `useRewrite`.
 */
export function useLeaving(putAway: () => void): void {
  const latest = useLatest(putAway);
  useLayoutEffect(() => {
    const leaver = () => latest.current();
    leavers.add(leaver);
    return () => void leavers.delete(leaver);
  }, []);
}

/** The values of a pattern's `:names`, if the path fits it. */
export function matchPath(pattern: string, path: string): Params | undefined {
  const [wanted, given] = [pattern, path].map((text) => text.split('/').filter(Boolean)) as [string[], string[]];
  if (wanted.length !== given.length) return undefined;
  const params: Params = {};
  for (const [index, part] of wanted.entries()) {
    const value = decoded(given[index] ?? '');
    if (part.startsWith(':')) params[part.slice(1)] = value;
    else if (part !== value) return undefined;
  }
  return params;
}

function decoded(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** Makes plain links to the page's own routes change the view without a reload. */
export function followLinks(isRoute: (path: string) => boolean): void {
  addEventListener('popstate', () => (arrive(), leave()));
  addEventListener('pagehide', leave);
  document.addEventListener('visibilitychange', () => document.hidden && leave());
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    if (link.origin !== location.origin || link.target || link.download || !isRoute(link.pathname)) return;
    if (link.hash && link.pathname === location.pathname) return;
    event.preventDefault();
    navigate(link.href);
  });
}
