import { marksOf } from './board.js';
import { html } from './dom.js';
import { Motion } from './motion.js';

// The places of a die's pips in a grid of nine.
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const FROM_SIDE = { near: [0, 90], left: [-90, 0], far: [0, -90], right: [90, 0] }; // pixels

// A Table draws hands around a middle. A piece that keeps its name slides to its new place.
export class Table {
  element = html('div', { class: 'table', role: 'group', 'aria-label': 'Table' });
  motion = new Motion();

  constructor(pick) {
    this.pick = pick;
  }

  show({ hands, middle }) {
    const before = this.element.hasChildNodes() && this.places();
    const at = side => (hands ?? []).filter(hand => hand.side === side);
    const sides = Object.keys(FROM_SIDE);
    this.element.replaceChildren(
      ...sides.map(side => html('div', { class: `side ${side}` }, at(side).map(hand => this.drawHand(hand)))),
      html('div', { class: 'centre' },
        sides.map(side => html('div', { class: `played ${side}`, 'data-side': side }, at(side).map(({ label, played }) => this.drawRow(played, `Played by ${label}`)))),
        html('div', { class: 'middle' }, this.drawRow(middle, 'In the middle'))));
    if (!before) return;
    for (const [name, { piece, x, y }] of this.places()) {
      const old = before.get(name);
      const from = old ? [old.x - x, old.y - y] : FROM_SIDE[piece.closest('.played')?.dataset.side];
      if (!from) this.motion.appear(piece);
      else if (from.some(Boolean)) this.motion.slide(piece, from, [0, 0], 2);
    }
  }

  // places returns where each piece is that has a name of its own.
  places() {
    this.motion.finish();
    const named = Map.groupBy(this.element.querySelectorAll('[data-name]'), piece => piece.dataset.name);
    return new Map([...named].filter(([, pieces]) => pieces.length === 1).map(([name, [piece]]) => {
      const { x, y } = piece.getBoundingClientRect();
      return [name, { piece, x, y }];
    }));
  }

  drawHand({ label, note, active, held }) {
    return html('div', { class: 'hand', 'aria-current': active && 'true' },
      html('p', {}, html('b', {}, label), note && ` ${note}`), this.drawRow(held, `Held by ${label}`));
  }

  drawRow(pieces, label) {
    return pieces?.length > 0 && html('div', { class: 'pieces', role: 'group', 'aria-label': label }, pieces.map(piece => html('div', {}, this.drawPiece(piece))));
  }

  drawPiece({ text, sign, pips, color, name, move, marks }) {
    const kind = pips ? 'die' : text || sign ? 'card' : 'back';
    const face = pips
      ? Array.from({ length: 9 }, (_, i) => html('i', { class: PIPS[pips]?.includes(i) && 'pip' }))
      : [html('span', {}, text, html('br'), sign), html('strong', {}, sign)];
    const piece = html(move ? 'button' : 'div', {
      class: ['piece', kind, ...marksOf(marks)].join(' '), role: !move && 'img', tabindex: move && -1, 'data-name': name,
      'aria-label': [name ?? text ?? 'face down', ...marksOf(marks)].join(', '), click: move && (() => this.pick(move)),
    }, face);
    piece.style.color = color ?? '';
    return piece;
  }
}
