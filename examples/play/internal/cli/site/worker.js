// The first message is the compiled program, and each later one a task to think about.
import { start } from './wasm.js';

let game;
onmessage = async ({ data }) => {
  if (!game) {
    game = start(data);
    return;
  }
  try {
    postMessage((await game).think(data));
  } catch (error) {
    postMessage(JSON.stringify({ error: error.message }));
  }
};
