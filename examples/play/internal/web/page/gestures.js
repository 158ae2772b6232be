const LONG_PRESS = 350; // milliseconds
const DRAG = 12, SWIPE = 24; // pixels

const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

function direction(from, to) {
  const x = to.clientX - from.clientX, y = to.clientY - from.clientY;
  if (Math.abs(x) > Math.abs(y)) return x < 0 ? 'left' : 'right';
  return y < 0 ? 'up' : 'down';
}

// watchGestures follows the pointers on an element until they turn out to be a tap,
// a long press, a drag, a swipe or a pinch. The handlers press, hold, drag and swipe
// report whether they have a use for it.
export function watchGestures(element, on) {
  const pointers = new Map();
  let first, state, timer; // the state is pressing, dragging or done

  function become(next) {
    state = next;
    clearTimeout(timer);
  }

  element.addEventListener('contextmenu', event => event.preventDefault());
  element.addEventListener('pointerdown', down => {
    if (down.isPrimary) pointers.clear();
    if (on.press(down)) return;
    pointers.set(down.pointerId, down);
    if (pointers.size > 1) return become('done');
    first = down;
    become('pressing');
    if (down.pointerType !== 'mouse') timer = setTimeout(() => on.hold(down) && become('done'), LONG_PRESS);
  });

  addEventListener('pointermove', move => {
    const last = pointers.get(move.pointerId);
    if (!last) return;
    pointers.set(move.pointerId, move);
    const other = [...pointers.values()].find(pointer => pointer !== move);
    if (other) return on.pinch(distance(move, other) / distance(last, other) || 1);
    if (state === 'dragging') return on.drag(last.clientX - move.clientX, last.clientY - move.clientY);
    if (state !== 'pressing' || distance(move, first) < DRAG) return;
    if (on.drag(first.clientX - move.clientX, first.clientY - move.clientY)) become('dragging');
    else if (distance(move, first) > SWIPE && on.swipe(direction(first, move))) become('done');
  });

  for (const type of ['pointerup', 'pointercancel']) addEventListener(type, up => {
    if (!pointers.delete(up.pointerId)) return;
    if (state === 'pressing' && type === 'pointerup') on.tap(first, up);
    become('done');
  });
}
