// A position in an address: `?game=horde&fen=…&moves=e4e5,d7d6&option.KEY=VALUE`, or `?table=ID`.
import type { PositionQuery } from '../generated/protocol';

const OPTION = 'option.';

export function linkTo(page: '/analysis' | '/editor', { game, table, options, fen, moves }: PositionQuery): string {
  const chosen = Object.entries(options ?? {}).map(([key, value]) => [OPTION + key, value]);
  const pairs = [...(table ? [['table', table]] : [['game', game], ...chosen]), ['fen', fen], ['moves', moves?.join()]];
  const query = new URLSearchParams(pairs.filter((pair): pair is string[] => !!pair[1]));
  return `${page}?${query.toString().replaceAll('%2F', '/').replaceAll('%2C', ',')}`;
}

export function readLink(query: URLSearchParams): PositionQuery {
  const options = [...query].filter(([key]) => key.startsWith(OPTION));
  return {
    game: query.get('game') ?? undefined,
    table: query.get('table') ?? undefined,
    options: Object.fromEntries(options.map(([key, value]) => [key.slice(OPTION.length), value])),
    fen: query.get('fen') ?? undefined,
    moves: query.get('moves')?.split(',').filter(Boolean),
  };
}
