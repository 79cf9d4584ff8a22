'use strict';
const { stamp } = require('./loader');

const lost = [];

exports.tick = (world, elapsed, player) => {
  const { state, tick } = stamp(world, player);
  if (state !== 'ticking' || tick !== world.time - 1) lost.push(elapsed);
  if (elapsed % 10 === 0) world.resetGlobal(player);
  if (elapsed === 45) return 'stop';
};

exports.result = () => ({ passed: lost.length === 0, lost });
