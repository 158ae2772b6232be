import { Board } from './board.js';
import { html } from './dom.js';
import { WorldMap } from './map.js';

const LONG_PRESS = 350, SMALLEST_TILE = matchMedia('(pointer: coarse)').matches ? 32 : 24;

// A Stage is one board or map with its panels, and the pointer's dealings with it.
export class Stage {
  content = {}; // of the board: its looks, cells and marks
  field = html('div', { class: 'field' });
  panels = html('div', { class: 'panels' });
  element = html('section', { class: 'stage' }, this.field);

  constructor(index, host) {
    Object.assign(this, { index, host });
    new ResizeObserver(() => this.fit()).observe(this.field);
    this.field.addEventListener('contextmenu', event => event.preventDefault());
    this.field.addEventListener('pointerdown', event => this.press(event));
    this.field.addEventListener('wheel', event => this.wheel(event), { passive: false });
  }

  set(part, n, value) {
    switch (part) {
      case 'board': return this.setBoard(value);
      case 'looks': case 'cells': case 'marks': return Object.assign(this.content, { [part]: value, stale: true });
      case 'panel': return this.setPanel(n, value);
    }
    if (value && !this.map) this.field.replaceChildren((this.map = new WorldMap()).element);
    if (!this.map) return;
    if (part === 'map') this.map.camera = value;
    else if (part === 'backdrop') this.map.setBackdrop(value);
    else if (!value) this.map.sprites.delete(n);
    else if (part === 'where') this.map.sprites.get(n).at = value;
    else this.map.sprites.set(n, { ...value, at: this.map.sprites.get(n)?.at });
    this.map.redraw();
  }

  setBoard(outline) {
    this.board = outline && new Board(outline);
    if (!outline) return;
    this.element.className = `stage ${outline.style}`;
    this.element.style.setProperty('--aspect', this.board.aspect);
    this.element.style.setProperty('--widest', `${this.board.width * (outline.style === 'tiles' ? 0.56 : 1.4)}px`);
    this.field.classList.toggle('scrolls', this.scrolls);
    this.field.replaceChildren(...outline.title ? [html('h2', {}, outline.title)] : [], this.board.element);
    this.content.stale = true;
    this.fit();
  }

  // settle is for when every part of an update has been set.
  settle() {
    if (this.content.stale) this.board?.fill(this.content);
    this.content.stale = false;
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

  get scrolls() {
    const { size, whole } = this.board?.outline ?? {};
    return Boolean(size) && (size.W < whole.W || size.H < whole.H);
  }

  // fit tells the host how many cells can be shown. Only tiles are too many to shrink.
  fit() {
    if (!this.board || this.index > 0) return;
    const cells = pixels => this.board.outline.style === 'tiles' ? Math.max(5, Math.floor(pixels / SMALLEST_TILE) - 1) : 128;
    const size = { W: cells(this.field.clientWidth), H: cells(this.field.clientHeight) };
    if (size.W !== this.fitted?.W || size.H !== this.fitted?.H) this.host.send({ kind: 'fit', size: this.fitted = size });
  }

  // scroll moves by whole cells, and returns the pixels that are left over.
  scroll(x, y) {
    const cell = this.board.element.getBoundingClientRect().width / this.board.width * 100;
    const at = { X: Math.trunc(x / cell), Y: Math.trunc(y / cell) };
    if (at.X || at.Y) this.host.send({ kind: 'scroll', at });
    return [x - at.X * cell, y - at.Y * cell];
  }

  wheel(event) {
    if (!this.scrolls) return;
    event.preventDefault();
    const [x, y] = this.wheeled ?? [0, 0], unit = event.deltaMode ? 20 : 1;
    this.wheeled = this.scroll(x + event.deltaX * unit, y + event.deltaY * unit);
  }

  // press follows a pointer until it turns out to be a click, a long press or a drag.
  press(down) {
    const at = this.map ? this.map.placeAt(down) : down.target.closest('.cell')?.point;
    const click = alt => at && this.host.send({ kind: 'click', at, alt, index: this.index });
    if (down.button !== 0 || down.ctrlKey || this.map) return click(down.button !== 0 || down.ctrlKey);

    const gesture = new AbortController(), on = (type, handler) => addEventListener(type, handler, { signal: gesture.signal });
    let [x, y] = [down.clientX, down.clientY], dragged = false;
    const end = () => { gesture.abort(); clearTimeout(timer); };
    const timer = this.host.hasAlt && down.pointerType !== 'mouse' && setTimeout(() => { end(); click(!this.host.alt); }, LONG_PRESS);
    on('pointermove', ({ clientX, clientY }) => {
      if (!(dragged ||= this.scrolls && Math.hypot(clientX - x, clientY - y) > 12)) return;
      clearTimeout(timer);
      const rest = this.scroll(x - clientX, y - clientY);
      [x, y] = [clientX + rest[0], clientY + rest[1]];
    });
    on('pointerup', () => { end(); if (!dragged) click(this.host.alt); });
    on('pointercancel', end);
  }
}
