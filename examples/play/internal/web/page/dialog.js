import { byId, html, setText, svg } from './dom.js';

const LONG_TEXT = 200; // characters, from which a dialog is wide

const element = byId('dialog');
const touch = matchMedia('(pointer: coarse)');
let shown;

export const dialogIsOpen = () => element.open;

const values = () => Object.fromEntries(new FormData(element.querySelector('form')));

function drawText({ text, touchText, table }) {
  if (table) return html('pre', { tabindex: 0 }, text.split('\n').map(line => html('span', {}, line)));
  return html('p', { tabindex: 0 }, touch.matches && touchText || text);
}

function drawField({ name, value, help, choices, offered }, i, host) {
  const common = { id: `field-${i}`, name, 'aria-describedby': `help-${i}` };
  const control = choices
    ? html('select', { ...common, change: () => host.send({ kind: 'change', fields: values() }) },
      choices.map(choice => html('option', { selected: choice === value }, choice)))
    : html('input', { ...common, value, focus: ({ target }) => offered && target.select(), autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });
  return html('div', { class: 'row' }, html('label', { for: common.id }, name), control, html('small', { id: `help-${i}` }, help));
}

function drawFields(fields, unfolded, host) {
  const rows = rare => fields.flatMap((field, i) => Boolean(field.rare) === rare ? [drawField(field, i, host)] : []);
  const more = rows(true);
  return [...rows(false), more.length > 0 && html('details', { open: unfolded }, html('summary', {}, 'More'), more)];
}

function drawLink({ link, code }) {
  const field = html('input', { readonly: true, value: link, 'aria-label': 'Link', focus: () => field.select() });
  const copy = html('button', {
    type: 'button',
    click: async () => {
      field.select();
      // The clipboard is for secure pages only, which a host on a home network is not.
      await navigator.clipboard?.writeText(link) ?? document.execCommand('copy');
      setText(copy, 'Copied');
    },
  }, 'Copy');
  return [html('div', { class: 'link' }, field, copy), code && drawCode(code)];
}

// drawCode draws a QR code that comes as text: each character is two modules, its ink the light ones.
function drawCode(rows) {
  const dark = rows.flatMap((row, y) => [...row].flatMap((block, x) => [
    ' ▄'.includes(block) ? `M${x} ${2 * y}h1v1h-1z` : '',
    ' ▀'.includes(block) ? `M${x} ${2 * y + 1}h1v1h-1z` : '',
  ]));
  const side = [...rows[0]].length;
  return svg('svg', { class: 'code', viewBox: `-2 -2 ${side + 4} ${side + 4}`, role: 'img', 'aria-label': 'The link as a QR code' }, svg('path', { d: dark.join('') }));
}

function classOf({ menu, text, fields, buttons }) {
  if (menu) return fields || buttons.some(({ role }) => role === 'item') ? 'menu list' : 'menu';
  if (fields) return 'form';
  return text.length > LONG_TEXT ? 'wide' : '';
}

function drawForm(dialog, unfolded, host) {
  const submit = event => {
    event.preventDefault();
    host.press(dialog.buttons[0], values());
  };
  const buttons = dialog.buttons.map((button, i) => {
    const drawn = host.drawButton(button, values);
    drawn.id = `choice-${i}`;
    if (i === 0 && dialog.fields) drawn.type = 'submit';
    return drawn;
  });
  return html('form', { submit },
    html('h2', { id: 'dialog-title' }, dialog.title),
    dialog.text && drawText(dialog),
    dialog.link && drawLink(dialog),
    drawFields(dialog.fields ?? [], unfolded, host),
    html('p', { class: 'error', role: 'alert' }),
    html('div', { class: 'choices' }, buttons));
}

// draw keeps the focus, the fold and the scrolling of a dialog that is only filled in anew.
function draw(dialog, host) {
  const again = dialog.title === shown?.title;
  const focused = again && document.activeElement.id;
  const scrolled = again ? element.scrollTop : 0;
  element.className = classOf(dialog);
  element.replaceChildren(drawForm(dialog, again && Boolean(element.querySelector('details[open]')), host));
  if (!element.open) element.showModal();
  const choices = [focused && `#${focused}:enabled`, '.wide p, input, select, .item', 'button:enabled'];
  choices.map(selector => selector && element.querySelector(selector)).find(Boolean).focus({ preventScroll: true });
  element.scrollTop = scrolled;
}

export function showDialog(dialog, host) {
  if (!dialog) {
    shown = null;
    return element.close();
  }
  if (dialog.id !== shown?.id || dialog.title !== shown?.title) draw(dialog, host);
  shown = dialog;
  setText(element.querySelector('.error'), dialog.error);
}

// The host decides when a dialog closes.
element.addEventListener('cancel', event => event.preventDefault());
element.addEventListener('close', () => shown && element.showModal());
