// Buttons are changed in place, so that none loses a press or the focus.
import { byId, html, svg } from './dom.js';

const HOMES = { travel: 'travel', move: 'plays', offer: 'plays' };
const KEY_CAPS = { left: '←', right: '→', up: '↑', down: '↓' };
const TRAVEL_ICONS = {
  Start: 'M3 3h2v10H3zM13 3v10L6 8z', Back: 'M11 3v10L4 8z', Next: 'M5 3v10l7-5z', End: 'M11 3h2v10h-2zM3 3v10l7-5z',
  Stop: 'M4 4h8v8H4z',
};
const DOUBLE_CLICK = 400; // milliseconds
const NEAR = 8; // pixels
const MOST_IN_A_ROW = 8;

let clicks; // in a row, as the browser counts them
let lastClick; // on a button
let parked; // a button that was disabled while it had the focus

// dress makes an element show a button, and call press with it.
export function dress(element, button, press) {
  const { label, key, role, disabled, toggle, on } = button;
  const icon = role === 'travel' && TRAVEL_ICONS[label];
  if (element.ariaLabel !== label) {
    element.replaceChildren(icon ? svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: icon })) : label);
  }
  if (disabled && element === document.activeElement) {
    parked = element.matches(':focus-visible') && element;
    element.blur(); // some browsers give no keys to a page whose focus is disabled
  }
  const onclick = event => {
    event.preventDefault();
    press(button);
  };
  return Object.assign(element, {
    className: role ?? '', disabled, ariaLabel: label, ariaPressed: toggle ? String(Boolean(on)) : null, title: key ? `${label} (${key})` : '', onclick,
  });
}

export function showButtons(buttons, press) {
  for (const id of ['buttons', 'travel', 'plays']) {
    const home = byId(id);
    const own = buttons.filter(({ role }) => (HOMES[role] ?? 'buttons') === id);
    while (home.children.length > own.length) home.lastChild.remove();
    own.forEach((button, i) => dress(home.children[i] ?? home.appendChild(html('button', { type: 'button' })), button, press));
  }
  // A phone has them in as few rows as will do, filled evenly.
  const count = byId('buttons').children.length || 1;
  byId('buttons').style.setProperty('--columns', Math.ceil(count / Math.ceil(count / MOST_IN_A_ROW)));
  if (!parked || parked.disabled) return;
  if (document.activeElement === document.body) parked.focus();
  parked = null;
}

export function showPad(keys, send) {
  byId('main').classList.toggle('keyed', keys.length > 0);
  byId('pad').replaceChildren(...keys.flatMap(({ seat, names: [name], label }, i) => {
    const sending = kind => event => {
      event.preventDefault();
      send({ kind, name });
    };
    const button = html('button', {
      tabindex: -1, pointerdown: sending('keydown'), pointerup: sending('keyup'), pointerleave: event => event.buttons && sending('keyup')(event),
      pointercancel: sending('keyup'), contextmenu: event => event.preventDefault(),
    }, html('kbd', {}, KEY_CAPS[name] ?? name), label);
    return i > 0 && seat !== keys[i - 1].seat ? [html('hr'), button] : button;
  }));
}

// echoes reports whether a press is the second half of a double click on a button. Only
// a mouse's clicks have been counted by the time that a pointer is lifted.
export function echoes({ timeStamp, clientX, clientY }) {
  if (!lastClick || Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) > NEAR) return false;
  return clicks > 1 || timeStamp - lastClick.timeStamp < DOUBLE_CLICK;
}

addEventListener('mousedown', ({ detail }) => clicks = detail, { capture: true });

// The rest of a double click is not for whatever has come under the pointer since.
addEventListener('click', event => {
  const { timeStamp, clientX, clientY, detail, target } = event;
  const button = target.closest('button');
  const label = button?.dataset.name ?? button?.ariaLabel;
  if (detail > 1 && lastClick && label !== lastClick.label) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastClick = button && { timeStamp, clientX, clientY, label };
  }
}, { capture: true });
