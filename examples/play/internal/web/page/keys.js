const NAMES = { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'up', ArrowDown: 'down', ' ': 'space', Escape: 'esc' };
const PLACES = { Comma: ',', Period: '.', Slash: '/', Semicolon: ';', Quote: "'", BracketLeft: '[', BracketRight: ']' };

const held = new Map(); // the name of each key that is down, by its place on the keyboard

// pressed returns the host's name for a key that goes down. A letter of another
// alphabet stands for the Latin one in its place.
export function pressed({ key, code, shiftKey }) {
  const foreign = key.length === 1 && key > '~';
  const sign = foreign && (PLACES[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1]) || key;
  const name = (shiftKey && key.startsWith('Arrow') ? 'shift+' : '') + (NAMES[sign] ?? sign.toLowerCase());
  held.set(code, name);
  return name;
}

// released returns the name by which a key went down, whatever modifiers have come since.
export function released({ code }) {
  const name = held.get(code);
  held.delete(code);
  return name;
}
