import './wasm_exec.js';

// start runs the game's program, and returns the functions that it offers.
export async function start(program) {
  const go = new Go();
  const instance = await WebAssembly.instantiate(program, go.importObject);
  return new Promise((resolve, reject) => {
    globalThis.gridgameReady = resolve;
    go.run(instance).then(() => reject(new Error('the program has ended')));
  });
}
