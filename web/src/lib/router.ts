import { signal } from '@preact/signals';

export type Params = Record<string, string>;

/** What a route's component is given. */
export interface PageProps {
  params: Params;
  query: URLSearchParams;
}

export const address = signal(new URL(location.href));

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  if (location.pathname !== address.value.pathname) scrollTo(0, 0);
  address.value = new URL(location.href);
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
  addEventListener('popstate', () => (address.value = new URL(location.href)));
  addEventListener('click', (event) => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    if (link.origin !== location.origin || link.target || link.download || !isRoute(link.pathname)) return;
    if (link.hash && link.pathname === location.pathname) return;
    event.preventDefault();
    navigate(link.href);
  });
}
