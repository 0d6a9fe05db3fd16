// Tells what became of the visitor's tables and offers while they were elsewhere on the site, or away from it.
import { untracked, useSignalEffect } from '@preact/signals';
import type { Mine, TableState, TableView } from '../generated/protocol';
import { ApiError, get, path } from '../lib/api';
import { tableTitle } from '../lib/catalogue';
import { tabHidden, toast } from '../lib/notices';
import { OFFER_WORDS } from '../lib/offers';
import { remembered } from '../lib/preferences';
import { ofSide, opposite } from '../lib/sides';
import { isMe, isShown, mine } from '../lib/site';

/** What is still undecided: a table as `ID`, and an offer of one's own as `ID SEQ`. */
const awaited = remembered<string[]>('awaited', []);
const beingAsked = new Set<string>();

export function useOutcomes(): void {
  useSignalEffect(() => {
    const [lists, hidden] = [mine.value, tabHidden.value];
    if (lists) untracked(() => compare(undecided(lists), hidden));
  });
}

function undecided({ tables, rematches }: Mine): string[] {
  const withPeople = tables.filter(({ settings }) => settings.kind !== 'zen' && settings.kind !== 'local');
  const offers = [...withPeople, ...rematches].flatMap(({ id, offers, players }) =>
    offers.filter(({ by }) => isMe(ofSide(players, by))).map(({ seq }) => `${id} ${seq}`),
  );
  return [...withPeople.map(({ id }) => id), ...offers];
}

function compare(now: string[], hidden: boolean): void {
  const decided = awaited.value.filter((key) => !now.includes(key));
  awaited.value = [...decided, ...now];
  // A toast in a hidden tab would pass unread.
  if (!hidden) decided.forEach((key) => void tell(key));
}

async function tell(key: string): Promise<void> {
  const [id = '', seq] = key.split(' ');
  const forget = () => (awaited.value = awaited.value.filter((other) => other !== key));
  if (isShown(id)) return void forget();
  if (beingAsked.has(key)) return;
  beingAsked.add(key);
  try {
    const { table } = await get<TableState>(path`/tables/${id}`);
    const words = seq ? offerOutcome(table, Number(seq)) : tableOutcome(table);
    if (words && awaited.value.includes(key)) toast(words);
    forget();
  } catch (error) {
    // After any other failure, it is asked again with the next news.
    if (error instanceof ApiError && error.code === 'notFound') forget();
  } finally {
    beingAsked.delete(key);
  }
}

function opponentAt({ you: [you], players, invited }: TableView): string | undefined {
  return (you && (ofSide(players, opposite(you))?.name ?? invited)) ?? undefined;
}

function offerOutcome(table: TableView, seq: number): string | undefined {
  const { declined, settings } = table;
  const opponent = opponentAt(table);
  if (!opponent) return undefined;
  if (declined?.seq === seq) return `${opponent} ${OFFER_WORDS[declined.kind].declined} in ${tableTitle(settings)}.`;
  return table.rematch ? `${opponent} accepted your rematch of ${tableTitle(settings)}.` : undefined;
}

function tableOutcome(table: TableView): string | undefined {
  const { result, settings, you } = table;
  if (!result || you.length === 0) return undefined;
  const opponent = opponentAt(table);
  return `${tableTitle(settings)}${opponent ? ` against ${opponent}` : ''}: ${result.text}`;
}
