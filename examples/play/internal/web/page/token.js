import { svg } from './dom.js';

// Outlines in a box from -50 to 50, shared by boards and maps. A second path is stroked.
export const shapes = {
  disc: ['M-42 0a42 42 0 1 0 84 0a42 42 0 1 0-84 0'],
  ring: ['', 'M-28 0a28 28 0 1 0 56 0a28 28 0 1 0-56 0'],
  cross: ['', 'M-26-26L26 26M26-26L-26 26'],
  block: ['M-38-47h76q9 0 9 9v76q0 9-9 9h-76q-9 0-9-9v-76q0-9 9-9'],
  badge: ['M-28-30h56q12 0 12 12v36q0 12-12 12h-56q-12 0-12-12v-36q0-12 12-12'], // behind a figure of the analysis
  outline: ['', 'M-38-38h76v76h-76z'],
  diamond: ['M0-46L46 0L0 46L-46 0z'],
  flag: ['M-12-32L32-13L-12 6z', 'M-14-29V29M-25 30H2'],
  burst: ['M-23 0a23 23 0 1 0 46 0a23 23 0 1 0-46 0', 'M0-32V32M-32 0H32M-23-23L23 23M23-23L-23 23'],
};

const FONT_SIZES = [62, 62, 50, 38, 30, 24]; // by the length of a token's text

// inkOn returns the colour of text on a filled shape.
export function inkOn(color) {
  const LIGHT = 140; // of 255, with the weights of Rec. 601
  const [r, g, b] = [1, 3, 5].map(i => parseInt(color.slice(i, i + 2), 16));
  return 0.3 * r + 0.59 * g + 0.11 * b > LIGHT ? '#16181d' : '#ffffff';
}

export function drawToken({ shape, text, glyph, color = '#16181d' }) {
  const [fill, stroke] = shapes[shape] ?? [];
  const label = shape ? text : text ?? glyph;
  if (!shape && !label) return null;
  return svg('g', { class: `token ${shape ?? ''} ${label ? 'labelled' : ''}` },
    shape === 'disc' && svg('path', { d: fill, class: 'shadow' }),
    fill && svg('path', { d: fill, fill: color }),
    (shape === 'disc' || shape === 'block') && svg('path', { d: fill, fill: `url(#shine-${shape})`, class: 'shine' }),
    stroke && svg('path', { d: stroke, stroke: color, class: 'stroke' }),
    label && svg('text', { fill: fill ? inkOn(color) : color, 'font-size': FONT_SIZES[label.length] ?? FONT_SIZES.at(-1) }, label));
}

const stop = (offset, color, opacity) => svg('stop', { offset, 'stop-color': color, 'stop-opacity': opacity });
document.body.append(svg('svg', { class: 'definitions', 'aria-hidden': 'true' }, svg('defs', {},
  svg('radialGradient', { id: 'shine-disc', cx: 0.35, cy: 0.28, r: 0.85 }, stop(0, '#fff', 0.32), stop(0.5, '#888', 0), stop(1, '#000', 0.28)),
  svg('linearGradient', { id: 'shine-block', x2: 0.4, y2: 1 }, stop(0, '#fff', 0.35), stop(0.45, '#fff', 0), stop(1, '#000', 0.22)))));
