// The page draws the parts of a screen as they arrive, and sends back what the player does.
import { dialogIsOpen, showDialog } from './dialog.js';
import { byId, html, setText, svg } from './dom.js';
import { showMoves } from './history.js';
import { Stage } from './stage.js';
import { drawToken } from './token.js';

const KEY_NAMES = { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'up', ArrowDown: 'down', ' ': 'space', Escape: 'esc' };
const KEY_CAPS = { left: '←', right: '→', up: '↑', down: '↓' };
const BUTTON_HOMES = { travel: 'travel', move: 'plays' };
const TRAVEL_ICONS = {
  Start: 'M3 3h2v10H3zM13 3v10L6 8z', Back: 'M11 3v10L4 8z', Next: 'M5 3v10l7-5z', End: 'M11 3h2v10h-2zM3 3v10l7-5z',
};

let socket, parts = {}, stages = [], lastLive = -Infinity;

const host = {
  alt: false, // a plain click or tap acts as the other button
  get hasAlt() { return Boolean(parts.head?.altLabel); },

  send(event) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(event));
  },

  press({ role, label }, fields) {
    if (role === 'download') html('a', { href: 'save', download: true }).click();
    else if (role === 'upload') byId('file').click();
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
  head({ title, status, notice, busy, over, lost, live }) {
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
    byId('seats').replaceChildren(...(seats ?? []).map(({ token, name, player, score, clock, toMove }) => html('li', { 'aria-current': toMove && 'true' },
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

  ended() {
    document.body.className = '';
    document.body.replaceChildren(html('p', { class: 'ended' }, 'The game has been closed. Unfinished games are kept.'));
  },
};

function update(changes) {
  if (parts.head?.live) lastLive = performance.now();
  Object.assign(parts, changes);
  if (changes.ended) return show.ended();
  for (const name in show) if (name in changes) show[name](changes[name]);
  // Names sort so that a board comes before its rows, and a sprite before where it is.
  for (const name of Object.keys(changes).filter(name => name.includes('.')).sort()) {
    const [stage, part, n] = name.split('.');
    stages[stage]?.set(part, Number(n), changes[name]);
    if (changes[name] === null) delete parts[name];
  }
  // Panels stay next to a well or a split map, and otherwise join the players.
  for (const { element, panels, board, map } of stages) {
    const bare = element.classList.toggle('bare', !board && !map);
    const home = bare || stages.length > 1 || board?.outline.style === 'well' ? element : byId('panels');
    if (panels.parentNode !== home) home.append(panels);
  }
  for (const panels of [...byId('panels').children]) if (!stages.some(stage => stage.panels === panels)) panels.remove();
}

function connect() {
  socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws')));
  socket.onopen = () => [parts, stages] = [{}, []];
  socket.onmessage = ({ data }) => update(JSON.parse(data));
  socket.onclose = () => {
    if (parts.ended) return;
    setText(byId('status'), 'The program does not answer. Trying again…');
    setTimeout(connect, 1000);
  };
}

function onKey(event) {
  const { key, target, type } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !key || parts.ended) return;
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
  const stillPlaying = performance.now() - lastLive < 1000 && parts.keys?.some(({ names }) => names.includes(name));
  const files = !parts.head?.live && !stillPlaying && !event.repeat && (parts.dialog?.buttons ?? [{ key: 's', role: 'download' }, { key: 'l', role: 'upload' }]);
  const button = files && files.find(({ key, role }) => key === name && /load/.test(role));
  if (button) host.press(button);
  else host.send({ kind: type, name });
}

addEventListener('keydown', onKey);
addEventListener('keyup', onKey);
addEventListener('blur', () => host.send({ kind: 'blur' }));
byId('file').addEventListener('change', async ({ target }) => {
  const [file] = target.files;
  const response = await fetch(`load?name=${encodeURIComponent(file.name)}`, { method: 'POST', body: file }).catch(() => null);
  if (!response?.ok) setText(document.querySelector('dialog[open] .error') ?? byId('notice'), await response?.text() ?? 'The file could not be sent.');
  target.value = '';
});
connect();
