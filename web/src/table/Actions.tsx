import { Flag, Gavel, Handshake, Undo2, X, type IconNode } from 'lucide';
import { useEffect, useState } from 'preact/hooks';
import type { Action, Command, OfferKind, TableView } from '../generated/protocol';
import { ofSide, opposite } from '../lib/sides';
import { Icon } from '../ui/Icon';
import type { LiveTable } from './useTable';

interface Button {
  action: Action;
  icon: IconNode;
  label: string;
  /** Asked first, as it can't be undone. */
  question?: string;
  command: Command;
}

function buttonsFor({ step, can, settings }: TableView): Button[] {
  const offer = (kind: OfferKind): Command => ({ t: 'offer', kind, after: step });
  const drawQuestion = settings.kind === 'local' ? 'End it as a draw?' : 'Offer a draw?';
  const all: Button[] = [
    { action: 'takeBack', icon: Undo2, label: 'Take back', command: offer('takeBack') },
    { action: 'draw', icon: Handshake, label: 'Draw', question: drawQuestion, command: offer('draw') },
    { action: 'callOff', icon: X, label: 'Call off', command: { t: 'callOff' } },
    { action: 'resign', icon: Flag, label: 'Resign', question: 'Resign the game?', command: { t: 'resign' } },
    { action: 'claim', icon: Gavel, label: 'Claim the win', command: { t: 'claim' } },
  ];
  // While a game can be called off for nothing, nobody wants to resign it.
  return all.filter(({ action }) => can.includes(action) && !(action === 'resign' && can.includes('callOff')));
}

/** What a player may do beside moving. */
export function Actions({ live: { table, send } }: { live: LiveTable }) {
  const [asked, setAsked] = useState<Action>();
  const buttons = buttonsFor(table);
  const asking = buttons.find(({ action }) => action === asked);
  useEffect(() => setAsked(undefined), [table.phase]);
  if (buttons.length === 0) return null;
  if (asking) {
    // "No" lies where the last button was, so that a double click resigns nothing.
    return (
      <div class="table-actions" role="group" aria-label={asking.question}>
        <button
          key="yes"
          class={`button ${asking.action === 'resign' ? 'danger' : 'primary'}`}
          ref={focusOnce}
          onClick={(event) => event.detail < 2 && (send(asking.command), setAsked(undefined))}
        >
          {asking.question}
        </button>
        <button key="no" class="button" onClick={() => setAsked(undefined)}>
          No
        </button>
      </div>
    );
  }
  return (
    <div class="table-actions">
      {buttons.map(({ action, icon, label, question, command }) => (
        <button key={action} class="button" onClick={() => (question ? setAsked(action) : send(command))}>
          <Icon of={icon} /> {label}
        </button>
      ))}
    </div>
  );
}

const focusOnce = (element: HTMLElement | null) => element?.focus({ preventScroll: true });

const OFFER_WORDS: Record<OfferKind, [theirs: string, mine: string]> = {
  draw: ['offers a draw', 'You have offered a draw.'],
  takeBack: ['asks to take a move back', 'You have asked to take a move back.'],
  rematch: ['wants a rematch', 'You have offered a rematch.'],
};

/** Offers that wait for an answer, and word of an opponent who has left. */
export function Offers({ live: { table, send, connected } }: { live: LiveTable }) {
  const [you, second] = table.you;
  if (!you || second) return null;
  const opponent = ofSide(table.players, opposite(you));
  const left =
    connected &&
    table.clock &&
    !table.result &&
    opponent?.kind !== 'computer' &&
    !ofSide(table.connected, opposite(you));
  return (
    <div class="stack offers" aria-live="polite">
      {table.offers.map(({ kind, by, seq }) =>
        by === you ? (
          <p key={seq} class="notice small">
            {OFFER_WORDS[kind][1]}
          </p>
        ) : (
          <div key={seq} class="notice row spread">
            <span>
              <b>{opponent?.name}</b> {OFFER_WORDS[kind][0]}.
            </span>
            <span class="row">
              <button class="button small primary" onClick={() => send({ t: 'answer', offer: seq, accept: true })}>
                Accept
              </button>
              <button class="button small" onClick={() => send({ t: 'answer', offer: seq, accept: false })}>
                Decline
              </button>
            </span>
          </div>
        ),
      )}
      {left && (
        <p class="notice small">
          {table.moves.length < 2
            ? `${opponent?.name} is not at the table.`
            : `${opponent?.name} has left. You need not wait on their clock: if it runs out, the result comes by itself.`}
        </p>
      )}
    </div>
  );
}
