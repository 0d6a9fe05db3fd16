// The studies that this browser keeps, each under a key of its own, so that two tabs never write over each other's.
import { effect, signal } from '@preact/signals';
import type { GameRecord } from '../generated/protocol';

const PREFIX = 'khagan.study.';
/** About half of what browsers allow a site, in characters: the workshop's drafts need room too. */
const ROOM = 2_500_000;

export interface SavedStudy {
  id: string;
  /** When the visitor last changed it, or 0 if they have not. */
  at: number;
  records: GameRecord[];
  index: number;
  /** The line to the move that was on the board. */
  moves: string[];
}

/** Those that found no room. They last as long as the page, which asks before it is closed. */
const homeless = signal<SavedStudy[]>([]);
export const isHomeless = (id: string) => homeless.value.some((study) => study.id === id);

effect(() => {
  if (homeless.value.length === 0) return;
  const ask = (event: Event) => event.preventDefault();
  addEventListener('beforeunload', ask);
  return () => removeEventListener('beforeunload', ask);
});

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

function read(id: string): SavedStudy | undefined {
  try {
    const study = JSON.parse(localStorage.getItem(PREFIX + id) ?? '') as SavedStudy;
    return study.records[study.index] && study;
  } catch {
    return undefined;
  }
}

function write(study: SavedStudy): boolean {
  try {
    const text = JSON.stringify(study);
    const others = storedIds().filter((id) => id !== study.id);
    const taken = others.reduce((sum, id) => sum + (localStorage.getItem(PREFIX + id)?.length ?? 0), 0);
    if (taken + text.length > ROOM) return false;
    localStorage.setItem(PREFIX + study.id, text);
    return true;
  } catch {
    return false;
  }
}

export function findStudy(id: string): SavedStudy | undefined {
  const [stored, held] = [read(id), homeless.peek().find((study) => study.id === id)];
  return held && held.at > (stored?.at ?? 0) ? held : stored;
}

/** The newest first. */
export function allStudies(): SavedStudy[] {
  const ids = new Set([...storedIds(), ...homeless.peek().map(({ id }) => id)]);
  return [...ids].flatMap((id) => findStudy(id) ?? []).sort((one, other) => other.at - one.at);
}

export function keepStudy(study: SavedStudy): void {
  const others = homeless.peek().filter(({ id }) => id !== study.id);
  homeless.value = write(study) ? others : [...others, study];
}

/** The room that this makes goes to the studies that had none. */
export function deleteStudy(id: string): void {
  if (storedIds().includes(id)) localStorage.removeItem(PREFIX + id);
  homeless.value = homeless.peek().filter((study) => study.id !== id && !write(study));
}
