// A static site's room runs in the page, in WebAssembly. Go cannot be preempted there,
// so the computer thinks in a worker, which is ended to stop it.
import { start } from './wasm.js';

export async function connect({ reset, update, trouble }) {
  let worker, program;
  const computer = {
    think(request, answer) {
      if (!worker) {
        worker = new Worker('worker.js', { type: 'module' });
        worker.postMessage(program);
      }
      worker.onmessage = ({ data }) => answer(data);
      worker.onerror = ({ message }) => {
        computer.stop();
        answer(JSON.stringify({ error: message ?? 'its worker did not start' }));
      };
      worker.postMessage(request);
    },
    stop() {
      worker?.terminate();
      worker = null;
    },
  };
  try {
    trouble('Loading…');
    // Not every file server gives WebAssembly the type that streaming needs.
    program = await WebAssembly.compile(await (await fetch('game.wasm')).arrayBuffer());
    reset();
    const room = (await start(program)).open(text => update(JSON.parse(text)), computer);
    addEventListener('pagehide', () => room.flush());
    return { send: event => room.send(JSON.stringify(event)) };
  } catch (error) {
    trouble(`The game could not be loaded: ${error.message}`);
    return { send() {} };
  }
}
