// Movement is only for the eye: what is drawn is already as the host sent it.
const SLIDE = 130, APPEAR = 160, FLIP = 300, FADE = 260; // milliseconds
const reduced = matchMedia('(prefers-reduced-motion: reduce)');

// Motion plays the animations of one update, and cuts them short at the next.
export class Motion {
  running = [];

  finish() {
    for (const animation of this.running.splice(0)) animation.finish();
  }

  play(element, keyframes, timing) {
    const animation = element.animate(keyframes, { easing: 'ease-out', fill: 'backwards', ...reduced.matches ? {} : timing });
    this.running.push(animation);
    return animation.finished.catch(() => {});
  }

  appear(element, afterSlides) {
    this.play(element, { scale: [0.5, 1], opacity: [0, 1] }, { duration: APPEAR, delay: afterSlides ? SLIDE : 0 });
  }

  flip(element) {
    this.play(element, { scale: ['0 1', '1 1'] }, { duration: FLIP });
  }

  // arrive hides a token while a ghost slides to it. One that is made of several swells.
  arrive(element, merged) {
    this.play(element, { opacity: [0, 0] }, { duration: SLIDE });
    if (merged) this.play(element, { scale: [1, 1.12, 1] }, { duration: APPEAR, delay: SLIDE });
  }

  slide(element, [fromX, fromY], [toX, toY], slowness = 1) {
    return this.play(element, { translate: [`${fromX}px ${fromY}px`, `${toX}px ${toY}px`] }, { duration: SLIDE * slowness });
  }

  fade(element, [x, y]) {
    const place = `${x}px ${y}px`;
    return this.play(element, { translate: [place, place], opacity: [1, 0] }, { duration: FADE });
  }
}

// inferSlides pairs a token that has left a cell with its like that has come to an
// empty one, or taken another's, where there is just one of each.
export function inferSlides(changes) {
  return changes.filter(({ was, is }) => was && !is).flatMap(({ was, point }, _, left) => {
    const arrived = changes.filter(({ is }) => is === was);
    const alone = arrived.length === 1 && left.filter(other => other.was === was).length === 1;
    return alone ? [{ from: point, to: arrived[0].point }] : [];
  });
}
