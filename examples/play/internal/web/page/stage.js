import { Board, measure } from './board.js';
import { html } from './dom.js';
import { watchGestures } from './gestures.js';
import { WorldMap } from './map.js';
import { Table } from './table.js';
import { Viewport } from './viewport.js';

const LINE_HEIGHT = 20, WHEEL_TO_DOUBLE = 300; // pixels that a wheel turns

const cellOf = element => element?.closest('.cell')?.point;

// A Stage is one board, map or table with its panels, and the pointer's dealings with it.
export class Stage {
  content = {}; // of the board: its looks, cells and marks
  field = html('div', { class: 'field' });
  panels = html('div', { class: 'panels' });
  element = html('section', { class: 'stage' }, this.field);

  constructor(index, host) {
    Object.assign(this, { index, host });
    this.viewport = new Viewport(this.field, index === 0 ? host.send : null);
    this.field.addEventListener('wheel', event => this.wheel(event), { passive: false });
    this.watchPointers();
  }

  // kind tells the style sheets how to lay the stage out.
  get kind() {
    const style = this.board?.outline.style;
    if (this.board) return style === 'tiles' || style === 'well' ? style : 'board';
    return this.map ? 'map' : this.table ? 'table' : 'bare';
  }

  showCount(count) {
    if (count) this.field.dataset.count = count;
    else delete this.field.dataset.count;
  }

  set(part, n, value) {
    switch (part) {
      case 'board': return this.setBoard(value);
      case 'looks': case 'cells': case 'marks': return Object.assign(this.content, { [part]: value, stale: true });
      case 'motion': return Object.assign(this.content, { slides: value?.slides });
      case 'table': return this.setTable(value);
      case 'panel': return this.setPanel(n, value);
      default: return this.setOnMap(part, n, value);
    }
  }

  setOnMap(part, n, value) {
    if (value && !this.map) {
      this.map = new WorldMap();
      this.field.replaceChildren(this.map.element);
    }
    if (!this.map) return;
    if (part === 'map') this.map.camera = value;
    else if (part === 'backdrop') this.map.setBackdrop(value);
    else if (!value) this.map.sprites.delete(n);
    else if (part === 'where') this.map.sprites.get(n).at = value;
    else this.map.sprites.set(n, { ...value, at: this.map.sprites.get(n)?.at });
    this.map.redraw();
  }

  setBoard(outline) {
    if (outline && this.board?.pansTo(outline)) this.board.pan(outline);
    else this.replaceBoard(outline);
    if (outline) this.viewport.show(this.board);
    this.content.stale = true;
  }

  replaceBoard(outline) {
    this.board?.element.parentNode.remove();
    this.board = outline && new Board(outline);
    if (!outline) return;
    const whole = measure(outline, outline.whole);
    const { outerWidth, outerHeight } = this.board.box;
    const { tools, edges } = this.viewport;
    const largest = outline.style === 'tiles' ? 0.56 : 1.4; // pixels to a unit
    this.field.classList.toggle('titled', Boolean(outline.title));
    this.wholeAspect = whole.outerWidth / whole.outerHeight;
    this.element.style.setProperty('--aspect', outerWidth / outerHeight);
    this.element.style.setProperty('--widest', `${(outline.style === 'tiles' ? outerWidth : whole.outerWidth) * largest}px`);
    this.field.querySelector('h2')?.remove();
    if (!tools.parentNode) this.field.append(tools); // it stays, to keep the focus
    tools.before(...outline.title ? [html('h2', {}, outline.title)] : [], html('div', { class: 'frame' }, this.board.element, Object.values(edges)));
  }

  setTable(table) {
    if (!table) {
      this.table?.element.remove();
      this.table = null;
      return;
    }
    this.table ??= new Table(name => this.host.send({ kind: 'pick', name }));
    if (!this.table.element.parentNode) this.field.replaceChildren(this.table.element);
    this.table.show(table);
  }

  // settle is for when every part of an update has been set.
  settle() {
    if (this.content.stale) this.board?.fill(this.content, this.content.slides);
    Object.assign(this.content, { stale: false, slides: null });
  }

  setPanel(n, panel) {
    while (this.panels.children.length <= n) this.panels.append(html('div'));
    if (!panel) return this.panels.children[n].replaceWith(html('div', { hidden: true }));
    const { title, facts, meter, board } = panel;
    const small = board && new Board(board);
    small?.fill(board);
    small?.element.style.setProperty('--columns', board.size.W);
    const bar = meter.max > 0 && html('progress', { value: meter.value, max: meter.max, 'aria-label': title || 'Meter' });
    if (bar && meter.color) bar.style.setProperty('--accent', meter.color);
    this.panels.children[n].replaceWith(html('div', { class: 'panel' },
      title && html('h2', {}, title),
      facts && html('dl', {}, facts.map(({ label, value }) => html('div', {}, html('dt', {}, label), html('dd', {}, value)))),
      bar, small?.element));
  }

  // A wheel pans, and with Ctrl zooms, which is also how a touchpad reports a pinch.
  wheel(event) {
    const { viewport } = this;
    const unit = event.deltaMode ? LINE_HEIGHT : 1;
    if (event.ctrlKey ? !viewport.zooms : !viewport.cropped) return;
    event.preventDefault();
    if (event.ctrlKey) viewport.zoom(2 ** (-event.deltaY * unit / WHEEL_TO_DOUBLE));
    else viewport.pan(event.deltaX * unit, event.deltaY * unit);
  }

  watchPointers() {
    const { host, viewport } = this;
    const click = (at, alt) => at && host.send({ kind: 'click', at, alt, index: this.index });
    let pressed;
    watchGestures(this.field, {
      press: down => {
        if (down.target.closest('button')) return true;
        const alt = down.button !== 0 || down.ctrlKey;
        pressed = this.map ? this.map.placeAt(down) : cellOf(down.target);
        if (alt || this.map) click(pressed, alt);
        return alt || Boolean(this.map);
      },
      // A press that has slid off its cell is cancelled.
      tap: (down, up) => {
        if (host.echoes(down)) return;
        const stayed = down.clientX === up.clientX && down.clientY === up.clientY;
        if (stayed || cellOf(document.elementFromPoint(up.clientX, up.clientY)) === pressed) click(pressed, host.alt);
      },
      hold: () => {
        if (host.hasAlt) click(pressed, true);
        return host.hasAlt;
      },
      drag: (x, y) => {
        if (viewport.cropped) viewport.pan(x, y);
        return viewport.cropped;
      },
      swipe: host.swipe,
      pinch: factor => viewport.zoom(factor),
    });
  }
}
