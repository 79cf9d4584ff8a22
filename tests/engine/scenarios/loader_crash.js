'use strict';
// A Rust panic ends in a trap, which unwinds the wasm with no destructor run. So does this.
const { SABOTEUR, log, prepend, stamp } = require('./loader');

const TRAP = 'throw new WebAssembly.RuntimeError("unreachable")';
const seen = { messages: 0 };

exports.setup = (world, player) => prepend(world, player, SABOTEUR);

exports.tick = (world, elapsed, player) => {
  if (elapsed === 5) world.type(player, `global.sabotage = () => { global.sabotage = null; ${TRAP}; }`);
  if (elapsed === 8) seen.afterOne = stamp(world, player).state;
  if (elapsed === 10) world.type(player, `Memory.attempts = 0; global.sabotage = () => { Memory.attempts++; ${TRAP}; }`);
  if (elapsed > 10 && elapsed <= 210) world.type(player, 'Memory.edits = (Memory.edits || 0) + 1');
  if (elapsed === 210) world.type(player, 'global.sabotage = null');
  seen.messages += log(player).filter(line => line.includes('Formicary crashed')).length;
  if (elapsed === 250) return 'stop';
};

exports.result = (world, player) => {
  const { attempts, edits } = JSON.parse(world.memory(player));
  return { ...seen, attempts, edits, atEnd: stamp(world, player).state };
};
