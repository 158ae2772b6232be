import { html } from './dom.js';
import { inkOn, shapes } from './token.js';

const BLACK = '#16181d';
const LABEL_FONT = '11px system-ui, sans-serif';
const LABEL_HEIGHT = 15; // pixels
const SMALLEST = 5, SMALLEST_WITH_TEXT = 17; // pixels across a sprite

const outlines = Object.fromEntries(Object.entries(shapes).map(([name, paths]) => [name, paths.map(d => d && new Path2D(d))]));

function trace(path, points) {
  points.forEach((p, i) => path[i ? 'lineTo' : 'moveTo'](p.X, p.Y));
  return path;
}

// A WorldMap draws a backdrop and sprites on a canvas, once a frame at most.
export class WorldMap {
  sprites = new Map();
  element = html('canvas', { class: 'map', role: 'img', 'aria-label': 'Map' });
  pen = this.element.getContext('2d');

  constructor() {
    new ResizeObserver(() => this.redraw()).observe(this.element);
  }

  setBackdrop(backdrop) {
    this.backdrop = backdrop;
    this.areas = (backdrop?.areas ?? []).map(({ color, rings }) => ({ color, path: rings.reduce(trace, new Path2D()) }));
    this.paths = [];
    for (const { color, width, points } of backdrop?.paths ?? []) {
      const last = this.paths.at(-1);
      if (last?.color !== color || last.width !== width) this.paths.push({ color, width, path: new Path2D() });
      trace(this.paths.at(-1).path, points);
    }
  }

  redraw() {
    this.pending ||= requestAnimationFrame(() => {
      this.pending = 0;
      if (this.camera) this.draw();
    });
  }

  get scale() {
    return Math.min(this.element.clientWidth, this.element.clientHeight) / this.camera.span;
  }

  // placeAt returns the place of the world under a pointer event.
  placeAt({ offsetX, offsetY }) {
    const { clientWidth, clientHeight } = this.element;
    const { centre } = this.camera;
    return { X: Math.round(centre.X + (offsetX - clientWidth / 2) / this.scale), Y: Math.round(centre.Y + (offsetY - clientHeight / 2) / this.scale) };
  }

  // onScreen is the inverse of placeAt.
  onScreen({ X, Y }) {
    const { clientWidth, clientHeight } = this.element;
    const { centre } = this.camera;
    return [clientWidth / 2 + (X - centre.X) * this.scale, clientHeight / 2 + (Y - centre.Y) * this.scale];
  }

  get ground() {
    return this.backdrop?.ground || '#ffffff';
  }

  draw() {
    const { element: canvas, pen } = this;
    const width = Math.round(canvas.clientWidth * devicePixelRatio), height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(pen, { fillStyle: this.ground, lineCap: 'round', lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' });
    pen.fillRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    this.drawBackdrop();
    this.drawLabels();
    for (const sprite of [...this.sprites.values()].sort((a, b) => a.id - b.id)) {
      if (sprite.reach) this.drawReach(sprite);
      this.drawSprite(sprite);
    }
  }

  drawBackdrop() {
    const { pen, scale } = this;
    pen.save();
    pen.translate(...this.onScreen({ X: 0, Y: 0 }));
    pen.scale(scale, scale);
    for (const { color, path } of this.areas ?? []) {
      pen.fillStyle = color;
      pen.fill(path, 'evenodd');
    }
    for (const { color, width, path } of this.paths ?? []) {
      pen.strokeStyle = color;
      pen.lineWidth = Math.max(width, 1 / scale);
      pen.stroke(path);
    }
    pen.restore();
  }

  // write gives text a halo in the colour of the ground.
  write(text, x, y, color) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: this.ground, lineWidth: 3, fillStyle: color });
    pen.strokeText(text, x, y);
    pen.fillText(text, x, y);
  }

  // drawLabels leaves out any that would overlap an earlier one, or be cut by an edge.
  drawLabels() {
    const { pen, element: { clientWidth, clientHeight } } = this;
    pen.font = LABEL_FONT;
    const taken = [];
    for (const { at, text, color } of this.backdrop?.labels ?? []) {
      const [x, y] = this.onScreen(at);
      if (x < 0 || y < 0 || x > clientWidth || y > clientHeight) continue;
      const half = pen.measureText(text).width / 2 + 3;
      if (x < half || x + half > clientWidth) continue;
      if (taken.some(t => Math.abs(t.y - y) < LABEL_HEIGHT && Math.abs(t.x - x) < t.half + half)) continue;
      taken.push({ x, y, half });
      this.write(text, x, y + LABEL_HEIGHT, color);
    }
  }

  drawReach({ at, reach, color = BLACK }) {
    const { pen } = this;
    Object.assign(pen, { fillStyle: color + '18', strokeStyle: color + '70', lineWidth: 1 });
    pen.beginPath();
    pen.arc(...this.onScreen(at), reach * this.scale, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }

  drawSprite(sprite) {
    const { pen, element: { clientWidth, clientHeight } } = this;
    const { color = BLACK, badge } = sprite;
    const size = Math.max(sprite.size * this.scale, sprite.text ? SMALLEST_WITH_TEXT : SMALLEST);
    const within = (value, length) => Math.max(size, Math.min(value, length - size));
    let [x, y] = this.onScreen(sprite.at);
    if (sprite.tracked) [x, y] = [within(x, clientWidth), within(y, clientHeight)];
    pen.save();
    pen.translate(x, y);
    pen.scale(size / 100, size / 100);
    this.drawToken(sprite);
    pen.restore();
    if (!badge) return;
    pen.font = `bold ${LABEL_FONT}`;
    this.write(badge, x + size / 2 + pen.measureText(badge).width / 2 + 2, y - size / 3, color);
  }

  // drawToken draws in a box from -50 to 50.
  drawToken({ shape, text, glyph, color = BLACK }) {
    const { pen } = this;
    const [fill, stroke] = outlines[shape] ?? [];
    pen.lineWidth = 14;
    if (fill) {
      pen.strokeStyle = this.ground;
      pen.stroke(fill);
      pen.fillStyle = color;
      pen.fill(fill);
    }
    if (stroke) {
      pen.strokeStyle = color;
      pen.stroke(stroke);
    }
    const label = shape ? text : text ?? glyph;
    if (!label) return;
    pen.font = `bold ${label.length > 2 ? 44 : 60}px system-ui, sans-serif`;
    pen.fillStyle = fill ? inkOn(color) : color;
    pen.fillText(label, 0, 4);
  }
}
