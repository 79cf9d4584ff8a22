'use strict';
const { log, stamp } = require('./loader');

const BROKEN = ['{"rooms":{"W', 'null', '[1]', '7'];
const SPELL = 4;
const mended = [];
let messages = 0;

exports.tick = (world, elapsed, player) => {
  const broken = BROKEN[Math.floor(elapsed / SPELL)];
  messages += log(player).filter(line => line.includes('not a JSON object')).length;
  if (broken === undefined) return 'stop';
  if (elapsed % SPELL === 1) {
    world.setMemory(player, broken);
    world.type(player, 'Memory.note = "kept"');
  }
  if (elapsed % SPELL === 3) {
    mended.push(JSON.parse(world.memory(player)).note === 'kept' && stamp(world, player).state === 'ticking');
  }
};

exports.result = () => ({ passed: messages === BROKEN.length && mended.every(Boolean), messages, mended });
