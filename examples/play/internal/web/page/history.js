import { showCourse } from './course.js';
import { byId, html } from './dom.js';

let rows = [];

// showMoves takes the rows that follow those that are kept.
export function showMoves(moves, host) {
  rows = [...rows.slice(0, moves?.kept ?? 0), ...moves?.rows ?? []];
  const list = byId('moves'), timeline = byId('timeline');
  byId('history').hidden = list.hidden = !moves;
  if (!moves) return;
  showCourse(moves, host);
  Object.assign(timeline, { max: moves.len, value: moves.ply, disabled: !moves.len });
  timeline.oninput = () => host.send({ kind: 'seek', ply: timeline.valueAsNumber });
  list.replaceChildren(...rows.map(({ ply, by = '', text, others }) => html('li', { class: ply > moves.ply && 'ahead' },
    html('button', { 'aria-current': ply === moves.ply && 'step', click: () => host.send({ kind: 'seek', ply }) }, html('small', {}, `${ply}. ${by}`), text),
    (others ?? []).map(({ index, text }) => html('button', {
      class: 'branch', 'aria-label': `Branch: ${text} as move ${ply}`, click: () => host.send({ kind: 'follow', ply, index }),
    }, text)))));
  const current = list.querySelector('[aria-current]');
  list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
}
