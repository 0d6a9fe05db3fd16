import type { Problem, ProblemCode } from '../generated/protocol';

/** A refusal by the server, or no answer at all. Its message is a sentence to show. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: ProblemCode,
  ) {
    super(message);
  }
}

function unreachable(): never {
  throw new ApiError('The server cannot be reached. Check your connection and try again.', 'unavailable');
}

/** A file goes as it is, and any other body as JSON. */
async function send(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
  const content =
    body === undefined || body instanceof Blob
      ? { body }
      : { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const response = await fetch(`/site${path}`, { method, signal, ...content }).catch(unreachable);
  if (response.ok) return response;
  const problem = (await response.json().catch(() => ({}))) as Partial<Problem>;
  throw new ApiError(problem.error ?? `The server answered ${response.status}.`, problem.code ?? 'unavailable');
}

async function request<T>(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  const response = await send(method, path, body, signal);
  return (response.status === 204 ? undefined : await response.json().catch(unreachable)) as T;
}

/** Paths are those under `/site`. */
export const get = <T>(path: string) => request<T>('GET', path);
export const getFile = async (path: string) => (await send('GET', path)).blob().catch(unreachable);
export const post = <T = void>(path: string, body?: unknown, signal?: AbortSignal) =>
  request<T>('POST', path, body, signal);
export const remove = (path: string) => request<void>('DELETE', path);

/** Builds a path with each value escaped: path`/players/${name}`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: parts }, ...values.map(encodeURIComponent));
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

/** Names a form, so that sending it twice does it once. `randomUUID` is withheld over plain HTTP. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(3)).join('-');
