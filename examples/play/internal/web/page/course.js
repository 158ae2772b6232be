import { byId, svg } from './dom.js';

const WIDTH = 300, HEIGHT = 64;

// showCourse draws the graph of a review. A click goes to the nearest move.
export function showCourse({ course, ply, len }, host) {
  const figure = byId('course');
  figure.hidden = !course;
  if (!course) return;
  const { seat, percent, marked = [] } = course;
  const x = ply => WIDTH * ply / len, y = ply => HEIGHT * (1 - percent[Math.max(ply - 1, 0)] / 100);
  const line = Array.from({ length: percent.length + 1 }, (_, ply) => `${x(ply)},${y(ply)}`).join(' ');
  const click = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    host.send({ kind: 'seek', ply: Math.round(len * (clientX - left) / width) });
  };
  const title = `The result that ${seat} could expect`;
  figure.replaceChildren(svg('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img', 'aria-label': title, click },
    svg('polygon', { points: `0,${HEIGHT} ${line} ${x(percent.length)},${HEIGHT}` }),
    svg('path', { d: `M0 ${HEIGHT / 2}H${WIDTH}M${x(ply)} 0V${HEIGHT}` }),
    svg('polyline', { points: line }),
    marked.map(ply => svg('circle', { cx: x(ply), cy: y(ply), r: 3.5 }))), title);
}
