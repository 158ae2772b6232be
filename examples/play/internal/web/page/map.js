import { html } from './dom.js';
import { inkOn, shapes } from './token.js';

const outlines = Object.fromEntries(Object.entries(shapes).map(([name, paths]) => [name, paths.map(d => d && new Path2D(d))]));

function trace(path, points) {
  points.forEach((p, i) => path[i ? 'lineTo' : 'moveTo'](p.X, p.Y));
  return path;
}

// A WorldMap draws a backdrop and sprites on a canvas, once a frame at most.
export class WorldMap {
  sprites = new Map();
  element = html('canvas', { class: 'map', role: 'img', 'aria-label': 'Map' });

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
    const { clientWidth, clientHeight } = this.element, { centre } = this.camera;
    return { X: Math.round(centre.X + (offsetX - clientWidth / 2) / this.scale), Y: Math.round(centre.Y + (offsetY - clientHeight / 2) / this.scale) };
  }

  draw() {
    const canvas = this.element, { clientWidth: width, clientHeight: height } = canvas, ratio = devicePixelRatio;
    if (canvas.width !== Math.round(width * ratio) || canvas.height !== Math.round(height * ratio)) {
      Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
    }
    const pen = canvas.getContext('2d'), { scale } = this, { centre } = this.camera;
    const onScreen = p => [width / 2 + (p.X - centre.X) * scale, height / 2 + (p.Y - centre.Y) * scale];
    const ground = this.backdrop?.ground || '#ffffff';
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);
    Object.assign(pen, { fillStyle: ground, lineCap: 'round', lineJoin: 'round', textAlign: 'center', textBaseline: 'middle' });
    pen.fillRect(0, 0, width, height);

    pen.save();
    pen.translate(...onScreen({ X: 0, Y: 0 }));
    pen.scale(scale, scale);
    for (const { color, path } of this.areas ?? []) Object.assign(pen, { fillStyle: color }).fill(path, 'evenodd');
    for (const { color, width, path } of this.paths ?? []) Object.assign(pen, { strokeStyle: color, lineWidth: Math.max(width, 1 / scale) }).stroke(path);
    pen.restore();

    const write = (text, x, y, color) => {
      Object.assign(pen, { strokeStyle: ground, lineWidth: 3, fillStyle: color });
      pen.strokeText(text, x, y);
      pen.fillText(text, x, y);
    };
    pen.font = '11px system-ui, sans-serif';
    const taken = [];
    for (const { at, text, color } of this.backdrop?.labels ?? []) {
      const [x, y] = onScreen(at);
      if (x < 0 || y < 0 || x > width || y > height) continue;
      const half = pen.measureText(text).width / 2 + 3;
      if (taken.some(t => Math.abs(t.y - y) < 14 && Math.abs(t.x - x) < t.half + half)) continue;
      taken.push({ x, y, half });
      write(text, x, y + 15, color);
    }

    for (const sprite of [...this.sprites.values()].sort((a, b) => a.id - b.id)) {
      let [x, y] = onScreen(sprite.at);
      const size = Math.max(sprite.size * scale, sprite.text ? 17 : 5), color = sprite.color ?? '#16181d';
      if (sprite.reach) {
        pen.beginPath();
        pen.arc(x, y, sprite.reach * scale, 0, 2 * Math.PI);
        Object.assign(pen, { fillStyle: color + '18', strokeStyle: color + '70', lineWidth: 1 }).fill();
        pen.stroke();
      }
      if (sprite.tracked) [x, y] = [Math.max(size, Math.min(x, width - size)), Math.max(size, Math.min(y, height - size))];
      pen.save();
      pen.translate(x, y);
      pen.scale(size / 100, size / 100);
      const [fill, stroke] = outlines[sprite.shape] ?? [];
      if (fill) {
        Object.assign(pen, { fillStyle: color, strokeStyle: ground, lineWidth: 14 }).stroke(fill);
        pen.fill(fill);
      }
      if (stroke) Object.assign(pen, { strokeStyle: color, lineWidth: 14 }).stroke(stroke);
      const label = sprite.shape ? sprite.text : sprite.text ?? sprite.glyph;
      if (label) Object.assign(pen, { font: `bold ${label.length > 2 ? 44 : 60}px system-ui, sans-serif`, fillStyle: fill ? inkOn(color) : color }).fillText(label, 0, 4);
      pen.restore();
      if (sprite.badge) {
        pen.font = 'bold 11px system-ui, sans-serif';
        write(sprite.badge, x + size / 2 + pen.measureText(sprite.badge).width / 2 + 2, y - size / 3, color);
      }
    }
  }
}
