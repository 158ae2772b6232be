const NAMES = { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'up', ArrowDown: 'down', ' ': 'space', Escape: 'esc' };
const PLACES = { Comma: ',', Period: '.', Slash: '/', Semicolon: ';', Quote: "'", BracketLeft: '[', BracketRight: ']' };
const PAUSE = 'p';

const held = new Map(); // the name of each key that is down, by its place on the keyboard

// pressed returns the host's name for a key that goes down. One that steers is named after
// the key in its place on a US keyboard, and so is a letter of another alphabet.
export function pressed({ key, code, shiftKey }, steers) {
  const place = PLACES[code] ?? code.match(/^(?:Key|Digit)(.)$/)?.[1].toLowerCase();
  const foreign = key.length === 1 && key > '~';
  const byPlace = place && (foreign || steers(place) && key.toLowerCase() !== PAUSE);
  const sign = byPlace ? place : key;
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
