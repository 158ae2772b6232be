import { showCourse } from './course.js';
import { byId, html } from './dom.js';

let rows = []; // as the host sent them, each with its element

function drawRow({ ply, by = '', text, others }, host) {
  return html('li', {},
    html('button', { click: () => host.send({ kind: 'seek', ply }) }, html('small', {}, `${ply}. ${by}`), text),
    (others ?? []).map(({ index, text }) => html('button', {
      class: 'branch', 'aria-label': `Branch: ${text} as move ${ply}`, click: () => host.send({ kind: 'follow', ply, index }),
    }, text)));
}

// setRows leaves alone the elements of rows that have not changed, so that none loses a press or the focus.
function setRows(next, host) {
  const list = byId('moves');
  const drawn = new Map(rows.map(({ row, element }) => [JSON.stringify(row), element]));
  rows = next.map(row => ({ row, element: drawn.get(JSON.stringify(row)) ?? drawRow(row, host) }));
  const kept = new Set(rows.map(({ element }) => element));
  for (const element of [...list.children]) if (!kept.has(element)) element.remove();
  let following = null;
  for (const { element } of rows.toReversed()) {
    if (!element.isConnected) list.insertBefore(element, following);
    following = element;
  }
}

// showMoves takes the rows that follow those that are kept.
export function showMoves(moves, host) {
  setRows([...rows.slice(0, moves?.kept ?? 0).map(({ row }) => row), ...moves?.rows ?? []], host);
  byId('history').classList.toggle('absent', !moves);
  if (!moves) return;
  showCourse(moves, host);
  const timeline = byId('timeline');
  Object.assign(timeline, { max: moves.len, value: moves.ply, disabled: !moves.len });
  timeline.oninput = () => host.send({ kind: 'seek', ply: timeline.valueAsNumber });
  for (const { row: { ply }, element } of rows) {
    element.classList.toggle('ahead', ply > moves.ply);
    element.firstChild.ariaCurrent = ply === moves.ply ? 'step' : null;
  }
  const list = byId('moves');
  const { offsetLeft = 0, offsetTop = 0 } = list.querySelector('[aria-current]') ?? {};
  list.scrollTo(offsetLeft - list.clientWidth / 2, offsetTop - list.clientHeight / 2);
}
