import { byId, setText, svg } from './dom.js';

const WIDTH = 300, HEIGHT = 64;

const graph = byId('course').querySelector('svg');
graph.setAttribute('viewBox', `0 0 ${WIDTH} ${HEIGHT}`);

// showCourse draws the graph of a review. A click goes to the nearest move.
export function showCourse({ course, ply, len }, host) {
  byId('course').hidden = !course;
  if (!course) return;
  const { seat, percent, marked = [] } = course;
  const x = ply => WIDTH * ply / len;
  const y = ply => HEIGHT * (1 - percent[Math.max(ply - 1, 0)] / 100);
  const line = Array.from({ length: percent.length + 1 }, (_, ply) => `${x(ply)},${y(ply)}`).join(' ');
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    host.send({ kind: 'seek', ply: Math.round(len * (clientX - left) / width) });
  };
  graph.replaceChildren(
    svg('polygon', { points: `0,${HEIGHT} ${line} ${x(percent.length)},${HEIGHT}` }),
    svg('path', { d: `M0 ${HEIGHT / 2}H${WIDTH}M${x(ply)} 0V${HEIGHT}` }),
    svg('polyline', { points: line }),
    ...marked.map(ply => svg('circle', { cx: x(ply), cy: y(ply), r: 3.5 })));
  setText(byId('course-title'), `The result that ${seat} could expect`);
}
