// Work that is not saved, as this browser keeps it. Each draft has a key of its own, so no tab can undo another's.
import { signal } from '@preact/signals';
import { randomKey } from '../lib/api';
import { BLANK, titleIn } from './files';
import type { Typed } from './useDesign';

export interface Work {
  text: string;
  /** Words in the forms' fields that are not yet in the text. */
  typed: Typed[];
  /** The saved game that it changes, and the `updatedAt` of the version that it began from. */
  design?: string;
  version?: number;
}

export interface Draft extends Work {
  id: string;
  at: number;
}

const PREFIX = 'khagan.workshop-draft.';
/** Where earlier releases kept one text for each game, and one under `new`. */
const EARLIER = 'khagan.workshop-drafts';

/** Those that storage would not take. They last as long as the tab. */
const unstored = new Map<string, Draft>();

function read(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null');
  } catch {
    return null;
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

function readAll(): Draft[] {
  const keys = storedKeys().filter((key) => key.startsWith(PREFIX));
  const stored = keys.map(read) as (Draft | null)[];
  const sound = stored.filter((draft): draft is Draft => typeof draft?.text === 'string' && !unstored.has(draft.id));
  return [...sound, ...unstored.values()].sort((one, other) => other.at - one.at);
}

function write(draft: Draft): void {
  try {
    localStorage.setItem(PREFIX + draft.id, JSON.stringify(draft));
    unstored.delete(draft.id);
  } catch {
    unstored.set(draft.id, draft);
  }
}

function erase(id: string): void {
  unstored.delete(id);
  if (storedKeys().includes(PREFIX + id)) localStorage.removeItem(PREFIX + id);
}

function adoptEarlier(): void {
  const earlier = Object.entries(read(EARLIER) ?? {}).filter(([, text]) => typeof text === 'string');
  // They kept a blank game too, at any visit.
  const changed = (earlier as [string, string][]).filter(([game, text]) => game !== 'new' || text !== BLANK);
  for (const [game, text] of changed)
    write({ id: randomKey(), at: Date.now(), text, typed: [], design: game === 'new' ? undefined : game });
  if (earlier.length > 0 && unstored.size === 0) localStorage.removeItem(EARLIER);
}

adoptEarlier();

/** The latest first. */
export const drafts = signal(readAll());
export const refreshDrafts = () => (drafts.value = readAll());
addEventListener('storage', ({ key }) => (key?.startsWith(PREFIX) ?? true) && refreshDrafts());

const content = ({ text, typed, design }: Work) => JSON.stringify([text, typed, design]);
const isSame = (one: Work, other: Work) => content(one) === content(other);

/** False once another tab has changed the draft, saved it or discarded it. */
const isAsLeft = (draft: Draft) => readAll().some((now) => now.id === draft.id && isSame(now, draft));

/** Keeps work in place of `earlier`, or beside it if another tab has gone its own way with that. */
export function keepDraft(work: Work, earlier?: Draft): Draft {
  const twin = readAll().find((other) => isSame(other, work));
  const own = earlier && isAsLeft(earlier) ? earlier : undefined;
  if (own && twin && own.id !== twin.id) erase(own.id);
  const draft = { ...work, id: (twin ?? own)?.id ?? randomKey(), at: Date.now() };
  write(draft);
  refreshDrafts();
  return draft;
}

export function dropDraft(draft: Draft): void {
  if (isAsLeft(draft)) erase(draft.id);
  refreshDrafts();
}

export const outlastsTab = ({ id }: Draft) => !unstored.has(id);

export const draftTitle = ({ text, typed }: Work) =>
  typed.find(({ t }) => t === 'title')?.text.trim() || titleIn(text) || 'Untitled';

export const draftLink = ({ id }: Draft) => `/workshop?draft=${id}`;
