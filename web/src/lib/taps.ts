// Keeps a tap from doing what it was not aimed at.
//
// A control of class `final` or `danger` does something that can't be undone. It rests for a moment when it has
// just appeared, moved, changed its words or been tapped, and `controls.css` then keeps the pointer off it.

const FINAL = '.final, .button.danger';
const RESTING = 'data-resting';
/** Longer than the gap in a double tap. */
export const REST_MS = 500;
/** A smaller shift leaves the same control under the finger. */
const SHIFT_PX = 12;

interface Look {
  x: number;
  y: number;
  words: string;
}

const looks = new WeakMap<Element, Look>();
const timers = new WeakMap<Element, number>();

function rest(control: Element): void {
  control.setAttribute(RESTING, '');
  clearTimeout(timers.get(control));
  timers.set(
    control,
    window.setTimeout(() => control.removeAttribute(RESTING), REST_MS),
  );
}

/** Its place is that in the layout, which scrolling does not change. */
function lookOf(control: HTMLElement): Look {
  const look = { x: 0, y: 0, words: control.textContent };
  for (let box: Element | null = control; box instanceof HTMLElement; box = box.offsetParent) {
    look.x += box.offsetLeft;
    look.y += box.offsetTop;
  }
  return look;
}

function restChanged(root: HTMLElement): void {
  for (const control of root.querySelectorAll<HTMLElement>(FINAL)) {
    const [before, now] = [looks.get(control), lookOf(control)];
    looks.set(control, now);
    if (before?.words !== now.words || Math.hypot(now.x - before.x, now.y - before.y) > SHIFT_PX) rest(control);
  }
}

/** The resting control that a press has gone through. */
function restingAt(root: HTMLElement, { clientX, clientY, target }: MouseEvent): Element | undefined {
  return [...root.querySelectorAll(`[${RESTING}]`)].find((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const isInside = clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
    return isInside && target instanceof Node && target.contains(control);
  });
}

/** A finger that keeps drumming keeps the control at rest. */
function onPointerDown(root: HTMLElement, event: PointerEvent): void {
  const control = restingAt(root, event);
  if (control) rest(control);
}

let lastClicked: { control?: Element; words?: string } = {};

function onClick(event: MouseEvent): void {
  const control = (event.target instanceof Element && event.target.closest('button, a')) || undefined;
  const isAnother = control !== lastClicked.control || control?.textContent !== lastClicked.words;
  // The second half of a double click, on any button that the first half has put there.
  if (event.detail > 1 && isAnother && control?.matches('.button')) {
    event.preventDefault();
    return event.stopPropagation();
  }
  lastClicked = { control, words: control?.textContent };
  if (event.detail > 0 && control?.matches(FINAL)) rest(control);
}

/** A key that is held down would answer its own question. */
function onKeyDown(event: KeyboardEvent): void {
  const isHeld = event.repeat && event.key === 'Enter';
  if (isHeld && event.target instanceof Element && event.target.matches(FINAL)) event.preventDefault();
}

export function guardTaps(root: HTMLElement): void {
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ['class', 'open'] };
  new MutationObserver(() => restChanged(root)).observe(root, changes);
  new ResizeObserver(() => restChanged(root)).observe(root);
  root.addEventListener('pointerdown', (event) => onPointerDown(root, event), { capture: true });
  // Such a press must not move the focus or select text either.
  root.addEventListener('mousedown', (event) => restingAt(root, event) && event.preventDefault(), { capture: true });
  root.addEventListener('click', onClick, { capture: true });
  root.addEventListener('keydown', onKeyDown, { capture: true });
}
