// The page draws the parts of a screen as they arrive, and sends back what the player does.
import { connect } from './connection.js';
import { dress, echoes, showButtons, showPad } from './controls.js';
import { dialogIsOpen, showDialog } from './dialog.js';
import { byId, html, setText, svg } from './dom.js';
import { showMoves } from './history.js';
import { pressed, released } from './keys.js';
import { Stage } from './stage.js';
import { drawToken } from './token.js';

const MAX_FILE = 32 << 20; // bytes
const STEERING_GRACE = 1000; // milliseconds after the end in which the game's keys work no button

let connection;
let parts = {}; // of the screen, by name
let stages = [];
let lastLive = -Infinity; // when a real-time game last ran

const isControl = name => parts.keys?.some(({ names }) => names.includes(name));

const host = {
  alt: false, // a plain click or tap acts as the other button
  get hasAlt() { return Boolean(parts.head?.altLabel); },

  send: event => connection?.send(event),

  press({ role, label }, fields) {
    if (role === 'upload' || dialogIsOpen() && (role === 'primary' || role === 'item')) setAlt(false); // these lead to another game
    if (role === 'upload') byId('file').click();
    else if (role === 'alt') setAlt(!host.alt);
    else host.send({ kind: 'press', name: label, fields });
  },

  drawButton: (button, fields) => dress(html('button', { type: 'button' }), button, () => host.press(button, fields())),

  echoes,

  // swipe works an arrow key of a game of turns, and reports whether there is one.
  swipe(name) {
    const works = !parts.head?.realTime && isControl(name);
    if (works) host.send({ kind: 'keytap', name });
    return works;
  },
};

function setAlt(on) {
  host.alt = on;
  show.buttons(parts.buttons);
}

const show = {
  head({ title, status, notice = '', busy = false, over = false, lost = false, live = false }) {
    document.title = title;
    setText(byId('title'), title);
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
    const toggle = { label: parts.head?.altLabel, role: 'alt', toggle: true, on: host.alt };
    showButtons([...host.hasAlt ? [toggle] : [], ...buttons ?? []], button => host.press(button));
  },

  keys: keys => showPad(keys ?? [], host.send),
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
  const restarted = changes.progress?.ply === 0 && parts.progress?.ply > 0;
  Object.assign(parts, changes);
  if (restarted) setAlt(false);
  for (const name in show) if (name in changes) show[name](changes[name]);
  [...byId('seats').children].forEach((seat, i) => seat.ariaCurrent = i + 1 === parts.head?.mover ? 'true' : null);
  // Names sort so that a sprite comes before where it is.
  for (const name of Object.keys(changes).filter(name => name.includes('.')).sort()) {
    const [stage, part, n] = name.split('.');
    stages[stage]?.set(part, Number(n), changes[name]);
    if (changes[name] === null) delete parts[name];
  }
  for (const stage of stages) {
    stage.settle();
    stage.showCount(parts.head?.count);
  }
  arrange();
}

// arrange tells the style sheets what kind of screen this is, and places the panels.
function arrange() {
  const main = byId('main');
  const kind = stages[0]?.kind ?? 'bare';
  const split = stages.length > 1;
  if (main.dataset.kind !== kind) main.dataset.kind = kind;
  main.style.setProperty('--whole', stages[0]?.wholeAspect ?? 1);
  main.classList.toggle('split', split);
  main.classList.toggle('idle', Boolean(parts.dialog && !parts.head?.status));
  // Panels stay next to a well or a split map, and otherwise join the players.
  for (const { element, panels } of stages) {
    const home = split || kind === 'bare' || kind === 'well' ? element : byId('panels');
    if (panels.parentNode !== home) home.append(panels);
  }
  for (const panels of [...byId('panels').children]) if (!stages.some(stage => stage.panels === panels)) panels.remove();
}

function onKeyUp(event) {
  const name = released(event);
  if (name) host.send({ kind: 'keyup', name });
}

// isForBrowser reports whether a key is for the control in focus, or for the browser itself.
function isForBrowser({ key, target }, name) {
  if (name === 'esc' || parts.head?.live && isControl(name)) return false;
  if (name === 'tab' || /^f\d|^page/.test(name)) return true;
  if (target.id === 'timeline') return key.startsWith('Arrow');
  if (target.matches('button')) return ['enter', 'space'].includes(name) && (dialogIsOpen() || target.matches(':focus-visible'));
  return target.matches('dialog :is(input, select, p, pre, summary)');
}

// asksForFile reports whether a key is that of Load. Only a key or a click may ask for a
// file, so the page cannot wait for the host to tell it to.
function asksForFile(name) {
  if (parts.dialog) return parts.dialog.buttons.some(({ key, role }) => key === name && role === 'upload');
  const steers = isControl(name) && (!parts.head?.over || performance.now() - lastLive < STEERING_GRACE);
  return name === parts.head?.loadKey && !steers;
}

function onKeyDown(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !key || parts.once?.ended) return;
  const steering = parts.head?.realTime && !parts.head.over && !dialogIsOpen();
  const name = pressed(event, place => steering && isControl(place));
  if (isForBrowser(event, name)) return;
  event.preventDefault();
  if (dialogIsOpen() && ['up', 'down'].includes(name)) {
    const buttons = [...document.querySelectorAll('dialog button:enabled')];
    return buttons.at((buttons.indexOf(target) + (name === 'up' ? -1 : 1)) % buttons.length).focus();
  }
  if (!dialogIsOpen() && key.startsWith('Arrow')) target.blur(); // Enter is now for the cursor
  if (asksForFile(name) && !event.repeat) host.press({ role: 'upload' });
  else host.send({ kind: 'keydown', name });
}

// upload sends a file's content. Its name only tells the format, and appears in messages.
function upload({ target }) {
  const [file] = target.files;
  const reader = new FileReader();
  target.value = '';
  if (file.size > MAX_FILE) return setText(document.querySelector('dialog[open] .error') ?? byId('notice'), `A file may be at most ${MAX_FILE >> 20} MB.`);
  reader.onload = () => host.send({ kind: 'import', name: file.name, data: reader.result.split(',')[1] ?? '' });
  reader.readAsDataURL(file);
}

addEventListener('keydown', onKeyDown);
addEventListener('keyup', onKeyUp);
addEventListener('blur', () => host.send({ kind: 'blur' }));
byId('timeline').addEventListener('pointerup', ({ target }) => target.blur()); // the arrows are for the game again
byId('file').addEventListener('change', upload);
connection = await connect({
  update,
  reset() {
    parts = {};
    stages = [];
  },
  trouble: text => setText(byId('status'), text),
});
