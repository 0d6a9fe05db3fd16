import type { RefObject } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { squareAt, type Arrow, type View } from './model';

/** How far a press may wander, in pixels, and still be a tap. */
const TAP_SLACK = 5;

interface Gestures {
  selected?: string;
  canLift: (square: string) => boolean;
  /** Given this, a piece is chosen as soon as it is pressed, and that press is no tap. */
  onLift?: (square: string) => void;
  onTap: (square: string) => void;
  /** `to` is undefined off the board. */
  onDrop: (from: string, to: string | undefined) => void;
  onCancel?: () => void;
}

interface Press {
  square: string;
  x: number;
  y: number;
  kind: 'tap' | 'lift' | 'draw';
  spent: boolean;
  moved: boolean;
}

const squareOf = (event: Event) =>
  event.target instanceof Element ? event.target.closest<HTMLElement>('[data-square]')?.dataset.square : undefined;

/** Tells taps from drags, and draws the player's own arrows with the right button. */
export function usePointer(surface: RefObject<HTMLElement | null>, view: View, gestures: Gestures) {
  const press = useRef<Press | undefined>(undefined);
  const ghost = useRef<HTMLSpanElement>(null);
  const [lifted, setLifted] = useState<string>();
  const [dropped, setDropped] = useState<string>();
  const [drawn, setDrawn] = useState<Arrow[]>([]);

  /** In squares, from the board's top left. */
  function pointOf(event: PointerEvent): [number, number] {
    const box = surface.current?.getBoundingClientRect() ?? new DOMRect();
    return [((event.clientX - box.x) / box.width) * view.files, ((event.clientY - box.y) / box.height) * view.ranks];
  }

  function abandon() {
    press.current = undefined;
    setLifted(undefined);
  }

  function onPointerDown(event: PointerEvent) {
    const square = squareOf(event);
    if (!square || !event.isPrimary || (event.button !== 0 && event.button !== 2)) return;
    const kind = event.button === 2 ? 'draw' : gestures.canLift(square) ? 'lift' : 'tap';
    const onLift = kind === 'lift' && square !== gestures.selected ? gestures.onLift : undefined;
    press.current = { square, x: event.clientX, y: event.clientY, kind, spent: !!onLift, moved: false };
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    setDropped(undefined);
    if (kind === 'draw') return gestures.onCancel?.();
    setDrawn([]);
    onLift?.(square);
  }

  function onPointerMove(event: PointerEvent) {
    const current = press.current;
    if (current?.kind !== 'lift' || !event.isPrimary) return;
    // The other button, pressed during a drag, puts the piece back.
    if (event.buttons > 1) return abandon();
    current.moved ||= Math.hypot(event.clientX - current.x, event.clientY - current.y) > TAP_SLACK;
    if (!current.moved) return;
    const [x, y] = pointOf(event);
    ghost.current?.style.setProperty('transform', `translate(${x * 100 - 50}%, ${y * 100 - 50}%)`);
    setLifted(current.square);
  }

  function onPointerUp(event: PointerEvent) {
    const current = press.current;
    if (!current || !event.isPrimary) return;
    abandon();
    const [x, y] = pointOf(event);
    const [from, to] = [current.square, squareAt(view, Math.floor(x), Math.floor(y))];
    if (current.kind === 'draw') {
      if (to) setDrawn((arrows) => toggled(arrows, { from, to }));
    } else if (current.moved && to !== from) {
      setDropped(to);
      gestures.onDrop(from, to);
    } else if (current.kind === 'tap' ? to === from : !current.spent) gestures.onTap(from);
  }

  const handlers = {
    onPointerDown,
    onPointerMove,
    onPointerUp,
    onPointerCancel: abandon,
    onContextMenu: (event: Event) => event.preventDefault(),
    // A click takes no focus, so that the arrow keys go on stepping through the game.
    onMouseDown: (event: Event) => event.preventDefault(),
    // A screen reader clicks without a pointer.
    onClick: (event: MouseEvent) => {
      const square = squareOf(event);
      if (square && event.detail === 0) gestures.onTap(square);
    },
  };
  return { handlers, ghost, lifted, dropped, drawn };
}

function toggled(arrows: Arrow[], arrow: Arrow): Arrow[] {
  const others = arrows.filter(({ from, to }) => from !== arrow.from || to !== arrow.to);
  return others.length < arrows.length ? others : [...arrows, arrow];
}
