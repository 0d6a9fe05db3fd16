// Who the visitor is, and what the site's socket tells of their tables, the lobby and an arena.
import { computed, effect, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import type { ArenaView, Lobby, Mine, Player, Session, SiteMessage, TableSummary } from '../generated/protocol';
import { post } from './api';
import { tableTitle } from './catalogue';
import { callForAttention, toast } from './notices';
import { remembered } from './preferences';
import { address, navigate } from './router';
import { ofSide } from './sides';
import { LiveSocket } from './socket';
import { playSound } from './sound';

export const me = signal<Player>();
export const mine = signal<Mine>();
export const lobby = signal<Lobby>();
export const arena = signal<ArenaView>();
export const siteConnected = signal(true);
/** Changes on signing in or out, when every view and socket must start again. */
export const identity = signal(0);

/** Tells this browser's other tabs that the cookie has changed. */
const lastSignIn = remembered('signed-in-at', 0);
let signInSeen = lastSignIn.value;
let linkBase = location.origin;
const feed = signal('');

/** A link that works for other people, such as phones in the room. */
export const shareLink = (path: string) => linkBase.replace(/\/$/, '') + path;

export const isMe = (player: Player | null) => !!player && player.name === me.value?.name;

const isShown = (id: string) => address.value.pathname === `/t/${id}`;

/** The games in which it is the visitor's turn. Zen is patient: a game left against it calls nobody back. */
export const waitingForMe = computed(
  () =>
    mine.value?.tables.filter((table) => isMyTurn(table) && (table.settings.kind !== 'zen' || isShown(table.id))) ?? [],
);

export function isMyTurn({ turn, players, settings }: TableSummary): boolean {
  return turn !== null && settings.kind !== 'local' && isMe(ofSide(players, turn));
}

/** Learns who the visitor is, which makes a newcomer a guest. */
export async function openSession(): Promise<void> {
  const session = await post<Session>('/session');
  linkBase = session.address ?? location.origin;
  me.value = session.me;
  mine.value = undefined;
  identity.value++;
}

/** To be called after signing up, in or out. */
export async function changeIdentity(): Promise<void> {
  await openSession();
  lastSignIn.value = signInSeen = Date.now();
}

/** Keeps `lobby` or `arena` live for as long as the calling view is shown. */
export function useSiteFeed(query: { lobby: 'true' } | { arena: string }): void {
  const text = new URLSearchParams(query).toString();
  useEffect(() => {
    feed.value = text;
    return () => {
      feed.value = '';
      lobby.value = arena.value = undefined;
    };
  }, [text]);
}

function onMessage(message: SiteMessage): void {
  if (message.t === 'lobby') lobby.value = message;
  if (message.t === 'arena') arena.value = message;
  if (message.t !== 'mine') return;
  const before = mine.value;
  mine.value = message;
  me.value = message.me;
  if (!before) return;
  if (message.challenges.some(({ id }) => !before.challenges.some((old) => old.id === id))) playSound('notice');
  const wasOpen = ({ id }: TableSummary) => before.tables.some((old) => old.id === id && old.phase === 'open');
  message.tables.filter((table) => table.phase !== 'open' && wasOpen(table)).forEach(onOpponentFound);
}

function onOpponentFound({ id, settings }: TableSummary): void {
  if (isShown(id)) return;
  playSound('notice');
  const { pathname } = address.value;
  const idle = pathname === '/' || pathname === '/lobby' || (!document.hidden && !pathname.startsWith('/t/'));
  if (settings.clock !== 'none' && idle) navigate(`/t/${id}`);
  else toast(`Your game of ${tableTitle(settings)} has begun.`);
}

effect(() => {
  if (identity.value === 0) return;
  const onConnection = (connected: boolean) => (siteConnected.value = connected);
  const socket = new LiveSocket<SiteMessage>(`/socket?${feed.value}`, { onMessage, onConnection });
  return () => socket.close();
});

effect(() => {
  if (lastSignIn.value === signInSeen) return;
  signInSeen = lastSignIn.value;
  openSession().catch(() => location.reload());
});

effect(() => {
  callForAttention.value =
    waitingForMe.value.length > 0 ? 'Your turn' : mine.value?.challenges.length ? 'A challenge' : '';
});
