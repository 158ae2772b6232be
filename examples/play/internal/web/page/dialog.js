import { byId, html, setText } from './dom.js';

const element = byId('dialog');
let shown;

export const dialogIsOpen = () => element.open;

const values = () => Object.fromEntries(new FormData(element.querySelector('form')));

function drawField({ name, value, help, choices }, i, host) {
  const common = { id: `field-${i}`, name, 'aria-describedby': `help-${i}` };
  const control = choices
    ? html('select', { ...common, change: () => host.send({ kind: 'change', fields: values() }) },
      choices.map(choice => html('option', { selected: choice === value }, choice)))
    : html('input', { ...common, value, autocomplete: 'off', autocapitalize: 'off', spellcheck: 'false' });
  return html('div', { class: 'row' }, html('label', { for: common.id }, name), control, html('small', { id: `help-${i}` }, help));
}

export function showDialog(dialog, host) {
  if (!dialog) {
    shown = null;
    return element.close();
  }
  if (dialog.id !== shown?.id) {
    const focus = dialog.title === shown?.title && document.activeElement.id;
    const submit = event => {
      event.preventDefault();
      host.press(dialog.buttons[0], values());
    };
    element.className = dialog.menu ? 'menu' : dialog.text.length > 200 ? 'wide' : '';
    element.replaceChildren(html('form', { submit },
      html('h2', { id: 'dialog-title' }, dialog.title),
      dialog.text && html(dialog.table ? 'pre' : 'p', { tabindex: 0 }, dialog.text),
      (dialog.fields ?? []).map((field, i) => drawField(field, i, host)),
      html('p', { class: 'error', role: 'alert' }),
      html('div', { class: 'choices' }, dialog.buttons.map((button, i) => {
        const drawn = host.drawButton(button, values);
        if (i === 0 && dialog.fields) drawn.type = 'submit';
        return drawn;
      }))));
    if (!element.open) element.showModal();
    (focus && byId(focus) || element.querySelector('.wide p, input, select, button:enabled')).focus();
  }
  shown = dialog;
  setText(element.querySelector('.error'), dialog.error);
}

// The host decides when a dialog closes.
element.addEventListener('cancel', event => event.preventDefault());
element.addEventListener('close', () => shown && element.showModal());
