// The page draws the parts of a screen as they arrive, and sends back what the player does.
import { connect } from './connection.js';
import { dialogIsOpen, showDialog } from './dialog.js';
import { byId, html, setText, svg } from './dom.js';
import { showMoves } from './history.js';
import { Stage } from './stage.js';
import { drawToken } from './token.js';

const MAX_FILE = 32 << 20;
const KEY_NAMES = { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'up', ArrowDown: 'down', ' ': 'space', Escape: 'esc' };
const KEY_CAPS = { left: '←', right: '→', up: '↑', down: '↓' };
const BUTTON_HOMES = { travel: 'travel', move: 'plays' };
const TRAVEL_ICONS = {
  Start: 'M3 3h2v10H3zM13 3v10L6 8z', Back: 'M11 3v10L4 8z', Next: 'M5 3v10l7-5z', End: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

let connection, parts = {}, stages = [], lastLive = -Infinity;

const host = {
  alt: false, // a plain click or tap acts as the other button
  get hasAlt() { return Boolean(parts.head?.altLabel); },

  send: event => connection?.send(event),

  press({ role, label }, fields) {
    if (role === 'upload') byId('file').click();
    else host.send({ kind: 'press', name: label, fields });
  },

  drawButton(button, fields) {
    const { label, key, role, disabled } = button, icon = role === 'travel' && TRAVEL_ICONS[label];
    const click = event => {
      event.preventDefault();
      host.press(button, fields?.());
    };
    return html('button', { type: 'button', class: role, disabled, 'aria-label': label, title: key && `${label} (${key})`, click },
      icon ? svg('svg', { viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: icon })) : label);
  },
};

const show = {
  head({ title, status, notice = '', busy = false, over = false, lost = false, live = false }) {
    setText(byId('title'), document.title = title);
    setText(byId('status'), status);
    setText(byId('notice'), notice);
    for (const [name, on] of Object.entries({ busy, over, lost, live })) document.body.classList.toggle(name, on);
  },

  stages(count) {
    stages = Array.from({ length: count }, (_, i) => stages[i] ?? new Stage(i, host));
    byId('stages').replaceChildren(...stages.map(stage => stage.element));
  },

  seats(seats) {
    byId('seats').replaceChildren(...(seats ?? []).map(({ token, name, player, score, clock }) => html('li', {},
      (token.shape || token.glyph) && svg('svg', { viewBox: '-50 -50 100 100', 'aria-hidden': 'true' }, drawToken(token)),
      html('span', {}, html('b', {}, name), html('small', {}, player)),
      clock && html('time', {}, clock),
      score && html('strong', {}, score))));
  },

  buttons(buttons) {
    const focus = document.activeElement.matches(':focus-visible') && document.activeElement.ariaLabel;
    const drawn = home => (buttons ?? []).filter(({ role }) => (BUTTON_HOMES[role] ?? 'buttons') === home).map(button => host.drawButton(button));
    const toggle = host.hasAlt && html('button', {
      'aria-pressed': String(host.alt), click: () => toggle.ariaPressed = String(host.alt = !host.alt),
    }, parts.head.altLabel);
    byId('buttons').replaceChildren(...toggle ? [toggle] : [], ...drawn('buttons'));
    for (const home of Object.values(BUTTON_HOMES)) byId(home).replaceChildren(...drawn(home));
    if (focus) [...document.querySelectorAll('aside button')].find(button => button.ariaLabel === focus)?.focus();
  },

  keys(keys) {
    byId('pad').replaceChildren(...(keys ?? []).flatMap(({ seat, names: [name], label }, i) => {
      const send = kind => event => {
        event.preventDefault();
        host.send({ kind, name });
      };
      const button = html('button', {
        tabindex: -1, pointerdown: send('keydown'), pointerup: send('keyup'), pointerleave: event => event.buttons && send('keyup')(event),
        pointercancel: send('keyup'), contextmenu: event => event.preventDefault(),
      }, html('kbd', {}, KEY_CAPS[name] ?? name), label);
      return i > 0 && seat !== keys[i - 1].seat ? [html('hr'), button] : button;
    }));
  },

  moves: moves => showMoves(moves, host),
  dialog: dialog => showDialog(dialog, host),

  once({ download, go, ended }) {
    if (download) {
      const href = URL.createObjectURL(new Blob([download.text], { type: 'application/json' }));
      html('a', { href, download: download.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60000);
    }
    if (go) location.assign(go);
    if (ended) showEnd(`${ended[0].toUpperCase()}${ended.slice(1)}.`);
  },
};

// showEnd leaves the last position to be looked at, with nothing that can be pressed.
function showEnd(text) {
  showDialog(null);
  for (const id of ['plays', 'pad', 'buttons', 'travel']) byId(id).replaceChildren();
  document.body.classList.remove('busy', 'live');
  document.body.classList.add('ended');
  setText(byId('notice'), text);
}

function update(changes) {
  if (parts.head?.live) lastLive = performance.now();
  Object.assign(parts, changes);
  for (const name in show) if (name in changes) show[name](changes[name]);
  [...byId('seats').children].forEach((seat, i) => seat.ariaCurrent = i + 1 === parts.head?.mover ? 'true' : null);
  // Names sort so that a sprite comes before where it is.
  for (const name of Object.keys(changes).filter(name => name.includes('.')).sort()) {
    const [stage, part, n] = name.split('.');
    stages[stage]?.set(part, Number(n), changes[name]);
    if (changes[name] === null) delete parts[name];
  }
  for (const stage of stages) stage.settle();
  // Panels stay next to a well or a split map, and otherwise join the players.
  for (const { element, panels, board, map } of stages) {
    const bare = element.classList.toggle('bare', !board && !map);
    const home = bare || stages.length > 1 || board?.outline.style === 'well' ? element : byId('panels');
    if (panels.parentNode !== home) home.append(panels);
  }
  for (const panels of [...byId('panels').children]) if (!stages.some(stage => stage.panels === panels)) panels.remove();
}

function onKey(event) {
  const { key, target, type } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !key || parts.once?.ended) return;
  const name = (event.shiftKey && key.startsWith('Arrow') ? 'shift+' : '') + (KEY_NAMES[key] ?? key.toLowerCase());
  if (type === 'keyup') return host.send({ kind: type, name });

  const playing = parts.head?.live && parts.keys?.some(({ names }) => names.includes(name));
  const forControl = target.matches('input, select, dialog p') || target.matches('button') && (dialogIsOpen() || target.matches(':focus-visible')) && ['enter', 'space'].includes(name);
  if (!playing && name !== 'esc' && (forControl || name === 'tab' || /^f\d|^page/.test(name))) return;
  event.preventDefault();
  if (dialogIsOpen() && ['up', 'down'].includes(name)) {
    const buttons = [...document.querySelectorAll('dialog button:enabled')];
    return buttons.at((buttons.indexOf(target) + (name === 'up' ? -1 : 1)) % buttons.length).focus();
  }
  if (!dialogIsOpen() && key.startsWith('Arrow')) target.blur(); // Enter is now for the cursor
  // Only a key or a click may ask for a file, so the page cannot wait to be told to.
  const steers = parts.keys?.some(({ names }) => names.includes(name)) && (!parts.head?.over || performance.now() - lastLive < 1000);
  const uploads = parts.dialog ? parts.dialog.buttons.some(({ key, role }) => key === name && role === 'upload') : name === parts.head?.loadKey && !steers;
  if (uploads && !event.repeat) host.press({ role: 'upload' });
  else host.send({ kind: type, name });
}

// upload sends a file's content. Its name only tells the format, and appears in messages.
function upload({ target }) {
  const [file] = target.files, reader = new FileReader();
  target.value = '';
  if (file.size > MAX_FILE) return setText(document.querySelector('dialog[open] .error') ?? byId('notice'), `A file may be at most ${MAX_FILE >> 20} MB.`);
  reader.onload = () => host.send({ kind: 'import', name: file.name, data: reader.result.split(',')[1] ?? '' });
  reader.readAsDataURL(file);
}

addEventListener('keydown', onKey);
addEventListener('keyup', onKey);
addEventListener('blur', () => host.send({ kind: 'blur' }));
byId('file').addEventListener('change', upload);
connection = await connect({
  update,
  reset: () => [parts, stages] = [{}, []],
  trouble: text => setText(byId('status'), text),
});
