import { setText, svg } from './dom.js';
import { Motion, inferSlides } from './motion.js';
import { drawToken } from './token.js';

const UNIT = 100; // the side of a cell
const HEXAGON_PITCH = 87, HEXAGON_RADIUS = 57;
const FIRST_INDEX = 'A'.charCodeAt(0);
const MOST_ANIMATED = 100; // cells that change at once
const MARKS = ['legal', 'last', 'changed', 'winning', 'hint', 'evidence', 'picked', 'cursor'];
const HEXAGON = 'M0-57L49-28V28L0 57L-49 28V-28z';

const columnName = x => (x >= 26 ? columnName(Math.floor(x / 26) - 1) : '') + String.fromCharCode(97 + x % 26);
const nameOf = ({ X, Y }) => columnName(X) + (Y + 1);
const keyOf = ({ X, Y }) => Y * 2 ** 16 + X;
export const marksOf = bits => MARKS.filter((_, bit) => bits & 1 << bit);

// measure returns the extent of so many cells of a board, and of the rim around them.
export function measure({ style, widest }, size) {
  const hexagons = style === 'hexagons';
  const labelled = style !== 'well' && style !== 'tray';
  const width = (size.W + (hexagons ? (size.H - 1) / 2 : 0)) * UNIT;
  const height = hexagons ? (size.H - 1) * HEXAGON_PITCH + 2 * HEXAGON_RADIUS : size.H * UNIT;
  const rim = { well: 0, tray: 6 }[style] ?? 14;
  const top = labelled ? Math.max(42, Math.min(size.W, size.H) * 4.5) : rim;
  const left = labelled ? Math.max(top, widest[1] * 24 + 10) : rim;
  return { labelled, width, height, top, left, outerWidth: width + left + rim, outerHeight: height + top + rim };
}

// A Board draws the visible part of a board. It redraws only the cells that change,
// and in a pan only those that come into view.
export class Board {
  slots = new Map();
  motion = new Motion();
  cells = svg('g');
  ghosts = svg('g', { class: 'ghosts', 'aria-hidden': 'true' });
  labels = svg('g', { 'aria-hidden': 'true' });

  constructor(outline) {
    this.outline = outline;
    this.box = measure(outline, outline.size);
    const { width, height, top, left, outerWidth, outerHeight } = this.box;
    this.element = svg('svg', {
      class: `board ${outline.style || 'squares'}`, viewBox: `${-left} ${-top} ${outerWidth} ${outerHeight}`,
      role: 'group', 'aria-label': outline.title || 'Board',
    },
      svg('rect', { class: 'rim', x: -left, y: -top, width: outerWidth, height: outerHeight, rx: 18 }),
      svg('rect', { class: 'ground', width, height }),
      svg('path', { class: 'lines', d: this.lines(width, height) }));
    this.element.style.setProperty('--aspect', outerWidth / outerHeight);
    if (outline.ground) this.element.style.setProperty('--ground', outline.ground);
    this.inset = this.drawEdges() ? 8 : 0;
    this.element.append(this.labels, this.cells, this.ghosts);
    if (this.box.labelled) this.drawLabels();
    this.pan(outline);
  }

  // pansTo reports whether an outline shows another part of the same board.
  pansTo(outline) {
    const rest = ({ origin, labels, ...others }) => JSON.stringify(others);
    return rest(outline) === rest(this.outline);
  }

  pan(outline) {
    this.outline = outline;
    const { origin, size } = outline;
    const [x, y] = this.centre(origin.X, origin.Y), [x0, y0] = this.centre(0, 0);
    for (const layer of [this.cells, this.ghosts]) layer.setAttribute('transform', `translate(${x0 - x} ${y0 - y})`);
    for (const [key, { element, point: { X, Y } }] of this.slots) {
      if (X >= origin.X && X < origin.X + size.W && Y >= origin.Y && Y < origin.Y + size.H) continue;
      element.remove();
      this.slots.delete(key);
    }
    if (this.box.labelled) outline.labels.flat().forEach((text, i) => setText(this.labels.children[i], text));
  }

  // drawLabels makes room for the names of the columns and the rows, which pan fills in.
  drawLabels() {
    const { labels: [columns, rows], bottomUp, size } = this.outline;
    const { top, left } = this.box;
    const label = (x, y) => svg('text', { class: 'label', x, y, 'font-size': Math.min(top * 0.55, 38) });
    this.labels.append(
      ...columns.map((_, x) => label(this.centre(x, bottomUp ? size.H - 1 : 0)[0], -top / 2 - this.inset)),
      ...rows.map((_, y) => label(this.centre(0, y)[0] - UNIT / 2 - left / 2 - this.inset, this.centre(0, y)[1])));
  }

  // slotAt returns what holds a cell, or nothing between the points of a network.
  slotAt(point) {
    const { style, points } = this.outline;
    const key = keyOf(point);
    if (this.slots.has(key) || style === 'network' && !points?.some(p => keyOf(p) === key)) return this.slots.get(key);
    const element = svg('g', { 'data-cell': nameOf(point), role: this.box.labelled && 'button' });
    element.point = point;
    this.cells.append(element);
    this.slots.set(key, { element, point });
    return this.slots.get(key);
  }

  // drawEdges draws a bar along each edge that has an owner, and reports whether any has.
  drawEdges() {
    const { size, edges: [sides, ends], bottomUp } = this.outline;
    const right = size.W - 1, last = size.H - 1;
    const down = bottomUp ? -1 : 1;
    const bar = ({ color }, from, to, dx, dy) => color && this.element.append(svg('path', {
      class: 'edge', stroke: color, d: `M${this.centre(...from)}L${this.centre(...to)}`, transform: `translate(${dx} ${dy})`,
    }));
    bar(sides, [0, 0], [0, last], -58, 0);
    bar(sides, [right, 0], [right, last], 56, 0);
    bar(ends, [0, 0], [right, 0], 0, -58 * down);
    bar(ends, [0, last], [right, last], 0, 58 * down);
    return sides.color || ends.color;
  }

  centre(x, y) {
    const { style, size, bottomUp } = this.outline;
    if (bottomUp) y = size.H - 1 - y;
    return style === 'hexagons' ? [(x + y / 2 + 0.5) * UNIT, y * HEXAGON_PITCH + HEXAGON_RADIUS] : [(x + 0.5) * UNIT, (y + 0.5) * UNIT];
  }

  lines(width, height) {
    const { style, size, lines } = this.outline;
    if (style === 'network') return (lines ?? []).map(([a, b]) => `M${this.centre(a.X, a.Y)}L${this.centre(b.X, b.Y)}`).join('');
    if (style === 'hexagons' || style === 'tray') return '';
    const inset = style === 'crossings' ? UNIT / 2 : 0;
    let path = '';
    for (let x = inset; x <= size.W * UNIT; x += UNIT) path += `M${x} ${inset}V${height - inset}`;
    for (let y = inset; y <= size.H * UNIT; y += UNIT) path += `M${inset} ${y}H${width - inset}`;
    return path;
  }

  // fill takes the looks that cells have, a character for each cell that says which, and
  // its marks in base64. The slides, if any, are how the tokens got there.
  fill({ looks, cells, marks }, slides) {
    const { origin, size, style } = this.outline;
    const keys = looks.map(look => JSON.stringify(look));
    const bits = atob(marks);
    const ghosts = slides?.map(({ from }) => this.slots.get(keyOf(from))?.token);
    const changes = [];
    for (let i = 0; i < cells.length; i++) {
      const slot = this.slotAt({ X: origin.X + i % size.W, Y: origin.Y + Math.floor(i / size.W) });
      const look = cells.charCodeAt(i) - FIRST_INDEX;
      if (!slot || slot.key === keys[look] && slot.marks === bits.charCodeAt(i)) continue;
      const old = { ...slot };
      slot.key = keys[look];
      slot.marks = bits.charCodeAt(i);
      this.drawCell(slot, looks[look]);
      if (old.key && old.look !== slot.look) changes.push({ point: slot.point, was: old.look, is: slot.look, gone: old.token, token: slot.token });
    }
    if (style === 'well' || changes.length === 0 || changes.length > MOST_ANIMATED) return;
    slides ??= style === 'tiles' ? [] : inferSlides(changes);
    this.animate(changes, slides.map((slide, i) => ({
      ...slide, ghost: ghosts ? ghosts[i] : changes.find(({ point }) => point === slide.from).gone,
    })));
  }

  animate(changes, slides) {
    const { motion } = this;
    const centre = ({ X, Y }) => this.centre(X, Y);
    const animateCopy = (token, move) => {
      const ghost = this.ghosts.appendChild(token.cloneNode(true));
      move(ghost).then(() => ghost.remove());
    };
    motion.finish();
    for (const { from, to, ghost } of slides) if (ghost) animateCopy(ghost, copy => motion.slide(copy, centre(from), centre(to)));
    const left = new Set(slides.map(({ from }) => keyOf(from)));
    const reached = Map.groupBy(slides, ({ to }) => keyOf(to));
    for (const [key, arrivals] of reached) {
      const token = this.slots.get(key)?.token;
      if (token) motion.arrive(token, arrivals.length > 1);
    }
    for (const { point, gone, token } of changes) {
      const replaced = gone && !left.has(keyOf(point));
      if (reached.has(keyOf(point))) continue;
      if (token && replaced && token.matches('.disc')) motion.flip(token);
      else if (token) motion.appear(token, slides.length > 0);
      else if (replaced && this.outline.style !== 'tiles') animateCopy(gone, copy => motion.fade(copy, centre(point)));
    }
  }

  drawCell(slot, cell) {
    const { style } = this.outline;
    const marks = marksOf(slot.marks);
    const look = (cell.shape || cell.text || cell.glyph) && [cell.shape, cell.color, cell.text, cell.glyph].join();
    if (look !== slot.look) slot.token = drawToken(cell);
    // A transform is slow to paint, so the many cells with nothing on them have none.
    const [x, y] = this.centre(slot.point.X, slot.point.Y);
    const square = (name, side, rx) => svg('rect', { class: name, x: x - side / 2, y: y - side / 2, width: side, height: side, rx });
    const face = style === 'hexagons' ? svg('path', { class: 'face', d: HEXAGON, transform: `translate(${x} ${y})` }) : square('face', UNIT);
    const cover = cell.covered && square('cover', 90, 12);
    if (cell.tint) (cover || face).style.fill = cell.tint;
    const content = [
      style === 'network' && svg('circle', { class: 'point', r: 11 }),
      slot.token,
      ...marks.map(mark => drawMark(mark, Boolean(slot.token), style)),
    ].filter(Boolean);
    slot.element.replaceChildren(...[face, cover, content.length > 0 && svg('g', { transform: `translate(${x} ${y})` }, content)].filter(Boolean));
    slot.element.setAttribute('class', ['cell', ...cell.covered ? ['covered'] : [], ...marks].join(' '));
    if (style !== 'well') {
      const name = cell.name ?? cell.text ?? cell.glyph ?? (cell.covered ? 'covered' : 'empty');
      slot.element.setAttribute('aria-label', [nameOf(slot.point), name, ...marks].join(', '));
    }
    slot.look = look;
  }
}

// Every mark has an outline of its own, so that none is told by colour alone.
function drawMark(mark, occupied, style) {
  const circle = r => svg('circle', { class: `mark ${mark}`, r });
  const path = d => svg('path', { class: `mark ${mark}`, d });
  switch (mark) {
    case 'legal': return occupied ? path('M-47 0a47 47 0 1 0 94 0a47 47 0 1 0-94 0') : circle(style === 'network' ? 17 : 13);
    case 'last': return style === 'tiles' ? null : circle(occupied ? 10 : 24);
    case 'changed': return path('M0-9L9 0L0 9L-9 0z');
    case 'winning': return path('M0-24L7-8L24-7L11 4L15 21L0 12L-15 21L-11 4L-24-7L-7-8z');
    case 'hint': return circle(40);
    case 'evidence': return path('M-43-43h86v86h-86z');
    case 'picked': return circle(46);
    case 'cursor': return path('M-46-22v-24h24M22-46h24v24M46 22v24h-24M-22 46h-24v-24');
  }
}
