// The page's connection to its room: a websocket that comes back by itself.
const PROTOCOL = 2;
const SILENCE = 25000; // milliseconds without even a heartbeat, after which it counts as lost

// Storage may be switched off, and a seat then lasts only as long as the page.
const memory = {};
function remembered(where, key, value) {
  if (value !== undefined) memory[key] = value;
  try {
    if (value !== undefined) window[where].setItem(key, value);
    return window[where].getItem(key);
  } catch {
    return memory[key];
  }
}

const newTicket = () => Array.from(crypto.getRandomValues(new Uint8Array(20)), byte => byte.toString(16).padStart(2, '0')).join('');

// The ticket is the browser's and the slot this tab's. A link to one's own seat has both after its #.
function hello(room) {
  const [, ticket, slot] = location.hash.match(/^#(\w{16,})\.(\d+)$/) ?? [];
  if (ticket) history.replaceState(null, '', location.pathname);
  const key = `gridgame/ticket/${room}`;
  return {
    protocol: PROTOCOL, front: 'browser', link: location.origin + location.pathname,
    ticket: room ? remembered('localStorage', key, ticket) ?? remembered('localStorage', key, newTicket()) : '',
    slot: Number(remembered('sessionStorage', `gridgame/slot/${room}`, slot) ?? 0),
    name: remembered('localStorage', 'gridgame/name') ?? '',
  };
}

export function connect({ reset, update, trouble }) {
  let socket, welcomed, ended, watchdog, firstRoom;

  function lost() {
    clearTimeout(watchdog);
    socket.onmessage = socket.onclose = null;
    socket.close();
    welcomed = false;
    if (ended) return;
    trouble('The connection is lost. Trying again…');
    setTimeout(retry, 500 + 1000 * Math.random());
  }

  // A socket does not tell why it fails, but the page's own address does.
  async function retry() {
    const page = await fetch(location.pathname, { method: 'HEAD', signal: AbortSignal.timeout(SILENCE) }).catch(() => null);
    if (page?.status !== 404) return open();
    trouble('');
    update({ once: { ended: 'the room is no longer there' } });
  }

  function open() {
    let room;
    socket = new WebSocket(new URL('socket', location.href.replace(/^http/, 'ws').replace(/#.*/, '')));
    socket.onclose = lost;
    watchdog = setTimeout(lost, SILENCE);
    socket.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(lost, SILENCE);
      const message = JSON.parse(data);
      if (room === undefined) {
        room = message.room;
        firstRoom ??= room;
        // A host's bare address leads to whatever game it has now.
        ended = room !== firstRoom;
        if (ended) {
          update({ once: { ended: 'the host has left this game, and started another' } });
          lost();
        } else {
          socket.send(JSON.stringify(hello(room)));
        }
      } else if (welcomed) {
        ended ||= message.once?.ended;
        update(message);
      } else if (message.refused) {
        ended = !message.retry;
        if (ended) update({ once: { ended: message.refused } });
      } else {
        welcomed = true;
        remembered('sessionStorage', `gridgame/slot/${room}`, message.slot);
        reset();
      }
    };
  }

  open();
  // A browser may keep a page that has been left, socket and all, for its Back button.
  addEventListener('pagehide', () => socket.onclose?.());
  return {
    send(event) {
      if (event.kind === 'press' && event.fields?.name) remembered('localStorage', 'gridgame/name', event.fields.name);
      if (welcomed) socket.send(JSON.stringify(event));
    },
  };
}
