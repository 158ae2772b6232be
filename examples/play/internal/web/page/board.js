import { svg } from './dom.js';
import { drawToken } from './token.js';

const UNIT = 100, FIRST_INDEX = 'A'.charCodeAt(0);
const MARKS = ['legal', 'last', 'changed', 'winning', 'hint', 'evidence', 'picked', 'cursor'];
const HEXAGON = 'M0-57L49-28V28L0 57L-49 28V-28z';

const columnName = x => (x >= 26 ? columnName(Math.floor(x / 26) - 1) : '') + String.fromCharCode(97 + x % 26);

// A Board draws the visible part of a board, and redraws only the cells that change.
export class Board {
  constructor(outline) {
    this.outline = outline;
    const { style, size, origin, points } = outline;
    const hexagons = style === 'hexagons', labelled = style !== 'well';
    const width = (size.W + (hexagons ? (size.H - 1) / 2 : 0)) * UNIT;
    const height = hexagons ? (size.H - 1) * 87 + 114 : size.H * UNIT;
    const edge = labelled ? Math.max(42, Math.min(size.W, size.H) * 4.5) : 0;
    const left = labelled ? Math.max(edge, outline.widest[1] * 24 + 10) : 0;
    const rim = labelled ? 14 : 0;
    this.aspect = (width + left + rim) / (height + edge + rim);
    this.width = width + left + rim;
    this.element = svg('svg', {
      class: `board ${style || 'squares'}`, viewBox: `${-left} ${-edge} ${this.width} ${height + edge + rim}`,
      role: 'group', 'aria-label': outline.title || 'Board',
    },
      svg('rect', { class: 'rim', x: -left, y: -edge, width: this.width, height: height + edge + rim, rx: 18 }),
      svg('rect', { class: 'ground', width, height }),
      svg('path', { class: 'lines', d: this.lines(width, height) }));

    if (outline.ground) this.element.style.setProperty('--ground', outline.ground);
    const inset = this.drawEdges() ? 8 : 0;
    const top = outline.bottomUp ? size.H - 1 : 0, fontSize = Math.min(edge * 0.55, 38);
    const label = (x, y, text) => this.element.append(svg('text', { class: 'label', x, y, 'font-size': fontSize, 'aria-hidden': 'true' }, text));
    for (let x = 0; labelled && x < size.W; x++) label(this.centre(x, top)[0], -edge / 2 - inset, outline.labels[0][x]);
    for (let y = 0; labelled && y < size.H; y++) label(this.centre(0, y)[0] - 50 - left / 2 - inset, this.centre(0, y)[1], outline.labels[1][y]);

    this.cells = Array.from({ length: size.H }, (_, y) => Array.from({ length: size.W }, (_, x) => {
      if (style === 'network' && !points.some(p => p.X === x && p.Y === y)) return null;
      const name = columnName(origin.X + x) + (origin.Y + y + 1);
      const element = svg('g', { transform: `translate(${this.centre(x, y)})`, 'data-cell': name, role: labelled && 'button' });
      element.point = { X: origin.X + x, Y: origin.Y + y };
      this.element.append(element);
      return { element, name };
    }));
  }

  // drawEdges draws a bar along each edge that has an owner, and reports whether any has.
  drawEdges() {
    const { size, edges: [sides, ends], bottomUp } = this.outline, [right, last, down] = [size.W - 1, size.H - 1, bottomUp ? -1 : 1];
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
    return style === 'hexagons' ? [(x + y / 2 + 0.5) * UNIT, y * 87 + 57] : [(x + 0.5) * UNIT, (y + 0.5) * UNIT];
  }

  lines(width, height) {
    const { style, size, lines } = this.outline;
    if (style === 'network') return (lines ?? []).map(([a, b]) => `M${this.centre(a.X, a.Y)}L${this.centre(b.X, b.Y)}`).join('');
    if (style === 'hexagons') return '';
    const inset = style === 'crossings' ? UNIT / 2 : 0;
    let path = '';
    for (let x = inset; x <= size.W * UNIT; x += UNIT) path += `M${x} ${inset}V${height - inset}`;
    for (let y = inset; y <= size.H * UNIT; y += UNIT) path += `M${inset} ${y}H${width - inset}`;
    return path;
  }

  // fill takes the looks that cells have, a character for each cell that says which, and its marks in base64.
  fill({ looks, cells, marks }) {
    const keys = looks.map(look => JSON.stringify(look)), bits = atob(marks), width = this.outline.size.W;
    for (let i = 0; i < cells.length; i++) {
      const slot = this.cells[Math.floor(i / width)]?.[i % width], look = cells.charCodeAt(i) - FIRST_INDEX;
      const key = keys[look] + bits[i];
      if (slot && slot.key !== key) this.drawCell(Object.assign(slot, { key }), { ...looks[look], marks: bits.charCodeAt(i) });
    }
  }

  drawCell(slot, cell) {
    const { style } = this.outline, marks = MARKS.filter((_, bit) => cell.marks & 1 << bit);
    const look = [cell.shape, cell.color, cell.text, cell.glyph].join(), old = slot.cell;
    if (look !== slot.look) {
      slot.token = drawToken(cell);
      if (old && style !== 'well') slot.token?.classList.add(old.shape === 'disc' && cell.shape === 'disc' ? 'flip' : 'appear');
    } else {
      slot.token?.classList.remove('flip', 'appear');
    }
    const face = style === 'hexagons' ? svg('path', { d: HEXAGON }) : svg('rect', { x: -50, y: -50, width: UNIT, height: UNIT });
    face.classList.add('face');
    face.style.fill = cell.covered ? '' : cell.tint ?? '';
    const cover = cell.covered && svg('rect', { class: 'cover', x: -47, y: -47, width: 94, height: 94, rx: 12 });
    if (cover) cover.style.fill = cell.tint ?? '';
    slot.element.replaceChildren(...[
      face, cover,
      style === 'network' && svg('circle', { class: 'point', r: 11 }),
      slot.token,
      ...marks.map(mark => drawMark(mark, Boolean(slot.token), style)),
    ].filter(Boolean));
    slot.element.setAttribute('class', ['cell', ...marks].join(' '));
    if (style !== 'well') {
      const content = cell.name ?? cell.text ?? cell.glyph ?? (cell.covered ? 'covered' : 'empty');
      slot.element.setAttribute('aria-label', [slot.name, content, ...marks].join(', '));
    }
    Object.assign(slot, { cell, look });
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
