// The page draws the parts of a screen as they arrive, and sends back what the player does.
import { connect } from './connection.js';
import { dress, echoes, showButtons, showPad } from './controls.js';
import { dialogIsOpen, showDialog } from './dialog.js';
import { byId, html, setText, svg } from './dom.js';
import { showMoves } from './history.js';
import { pressed, released } from './keys.js';
import { Stage } from './stage.js';
import { drawToken } from './token.js';

const MAX_FILE = 32 << 20;

let connection, parts = {}, stages = [], lastLive = -Infinity;

const host = {
  alt: false, // a plain click or tap acts as the other button
  get hasAlt() { return Boolean(parts.head?.altLabel); },

  send: event => connection?.send(event),

  press({ role, label }, fields) {
    if (role === 'upload') byId('file').click();
    else if (role === 'alt') setAlt(!host.alt);
    else host.send({ kind: 'press', name: label, fields });
  },

  drawButton: (button, fields) => dress(html('button', { type: 'button' }), button, () => host.press(button, fields?.())),

  echoes,

  // swipe works an arrow key of a game of turns, and reports whether there is one.
  swipe(name) {
    const works = !parts.head?.realTime && parts.keys?.some(({ names }) => names.includes(name));
    if (works) host.send({ kind: 'keytap', name });
    return works;
  },
};

function setAlt(on) {
  host.alt = on;
  show.buttons(parts.buttons);
}

const show = {
  head({ title, status, notice = '', count = '', busy = false, over = false, lost = false, live = false }) {
    setText(byId('title'), document.title = title);
    setText(byId('status'), status);
    setText(byId('notice'), notice);
    byId('stages').dataset.count = count;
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
  for (const stage of stages) stage.settle();
  // Panels stay next to a well or a split map, and otherwise join the players.
  for (const { element, panels, board, map, table } of stages) {
    const bare = element.classList.toggle('bare', !board && !map && !table);
    const home = bare || stages.length > 1 || board?.outline.style === 'well' ? element : byId('panels');
    if (panels.parentNode !== home) home.append(panels);
  }
  for (const panels of [...byId('panels').children]) if (!stages.some(stage => stage.panels === panels)) panels.remove();
}

function onKeyUp(event) {
  const name = released(event);
  if (name) host.send({ kind: 'keyup', name });
}

function onKeyDown(event) {
  const { key, target, type } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || !key || parts.once?.ended) return;
  const name = pressed(event);
  const playing = parts.head?.live && parts.keys?.some(({ names }) => names.includes(name));
  const forControl = target.matches('dialog :is(input, select, p, summary)') || target.id === 'timeline' && key.startsWith('Arrow')
    || target.matches('button') && (dialogIsOpen() || target.matches(':focus-visible')) && ['enter', 'space'].includes(name);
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

addEventListener('keydown', onKeyDown);
addEventListener('keyup', onKeyUp);
addEventListener('blur', () => host.send({ kind: 'blur' }));
byId('timeline').addEventListener('pointerup', ({ target }) => target.blur()); // the arrows are for the game again
byId('file').addEventListener('change', upload);
connection = await connect({
  update,
  reset: () => [parts, stages] = [{}, []],
  trouble: text => setText(byId('status'), text),
});
