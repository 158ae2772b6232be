import { measure } from './board.js';
import { html, setText } from './dom.js';

// Sizes of a cell, in pixels.
const coarse = matchMedia('(pointer: coarse)').matches;
const LEGIBLE = 9; // the least at which a whole board is shown on request
const SMALLEST = 12; // and a part of one
const USABLE = coarse ? 20 : 16; // the least at which a whole board is shown unasked
const ROOMY = 26; // from here on it needs no zoom buttons
const COMFORTABLE = coarse ? 32 : 26; // for a part of a board, until the player zooms
const LARGEST = 56;

const ZOOM_STEP = 1.25;
const ALL = { W: 128, H: 128 }; // cells, the most that the host sends
const MOST_PANNED = 2400; // cells, which can still be painted within a frame
const TOOLS_HEIGHT = 36; // pixels
const ZOOMED_STYLES = ['', 'crossings', 'tiles'];

// A Viewport chooses how much of a board to show. It shows all while the cells stay
// usable. Otherwise it zooms and pans, and marks each edge beyond which there is more.
export class Viewport {
  chosen = null; // the size of a cell, once the player has zoomed
  rest = [0, 0]; // pixels panned that make no whole cell
  place = html('small');
  smaller = html('button', { 'aria-label': 'Zoom out', click: () => this.zoom(1 / ZOOM_STEP) }, '−');
  larger = html('button', { 'aria-label': 'Zoom in', click: () => this.zoom(ZOOM_STEP) }, '+');
  tools = html('div', { class: 'zoom' }, this.place, this.smaller, this.larger);
  edges = Object.fromEntries(['left', 'right', 'up', 'down'].map(side => [side, html('div', { class: `more ${side}` })]));

  constructor(field, send) {
    Object.assign(this, { field, send });
    new ResizeObserver(() => this.fit()).observe(field);
  }

  show(board) {
    const { whole, size, origin, bottomUp } = board.outline;
    const panned = board === this.board;
    if (JSON.stringify(whole) !== JSON.stringify(this.whole)) this.chosen = null;
    this.board = board;
    this.whole = whole;
    this.cropped = size.W < whole.W || size.H < whole.H;
    const rows = [origin.Y > 0, origin.Y + size.H < whole.H];
    const [up, down] = bottomUp ? rows.reverse() : rows;
    const more = { left: origin.X > 0, right: origin.X + size.W < whole.W, up, down };
    for (const side in more) this.edges[side].hidden = !more[side];
    setText(this.place, this.cropped ? `${size.W}×${size.H} of ${whole.W}×${whole.H}: drag for more` : '');
    this.field.classList.toggle('cropped', this.cropped);
    if (!panned) this.fit(); // which would lay out the page once more
  }

  // fit tells the host how many cells can be shown.
  fit() {
    if (!this.board || !this.field.clientWidth) return; // as when a new connection has replaced the stage
    const { outline } = this.board;
    const { clientWidth: width, clientHeight } = this.field;
    const box = measure(outline, outline.whole);
    const fitting = height => 100 * Math.min(width / box.outerWidth, height / box.outerHeight);
    // Other boards than tiles are played by seeing all of them.
    const [usable, roomy] = outline.style === 'tiles' ? [USABLE, ROOMY] : [SMALLEST, USABLE];
    this.zooms = Boolean(this.send) && ZOOMED_STYLES.includes(outline.style);
    this.tools.hidden = !this.zooms || this.chosen === null && fitting(clientHeight) >= roomy;
    this.field.classList.toggle('zoomable', !this.tools.hidden);

    const height = clientHeight - (this.tools.hidden ? 0 : TOOLS_HEIGHT);
    const whole = fitting(height);
    const mayShowWhole = whole >= usable || whole >= LEGIBLE && outline.whole.W * outline.whole.H <= MOST_PANNED;
    this.least = mayShowWhole ? whole : Math.max(SMALLEST, Math.sqrt(width * height / MOST_PANNED));
    this.cell = Math.max(this.least, this.chosen ?? (whole >= usable ? whole : COMFORTABLE));
    this.smaller.disabled = this.cell <= this.least;
    this.larger.disabled = this.cell >= LARGEST;
    const cells = pixels => Math.max(3, Math.floor(pixels / this.cell - 1));
    const size = this.zooms && this.cell > whole ? { W: cells(width), H: cells(height) } : ALL;
    if (size.W === this.fitted?.W && size.H === this.fitted?.H) return;
    this.fitted = size;
    this.send?.({ kind: 'fit', size });
  }

  zoom(factor) {
    if (!this.zooms) return;
    this.chosen = Math.max(this.least, Math.min(this.cell * factor, LARGEST));
    this.fit();
  }

  // pan moves by whole cells, and keeps the pixels that are left over.
  pan(dx, dy) {
    const x = this.rest[0] + dx, y = this.rest[1] + dy;
    const at = { X: Math.trunc(x / this.cell), Y: Math.trunc(y / this.cell) };
    this.rest = [x - at.X * this.cell, y - at.Y * this.cell];
    if (at.X || at.Y) this.send?.({ kind: 'scroll', at });
  }
}
