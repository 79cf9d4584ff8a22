'use strict';
const { owned } = require('engine/stage');
const { stamp } = require('./loader');

const states = [];

exports.setup = (world, player) => { player.user.cpuAvailable = 0; };

exports.tick = (world, elapsed, player) => {
  states.push(stamp(world, player)?.state);
  if (elapsed === 60) return 'stop';
};

exports.result = (world, player) => ({
  passed: states[0] === 'loading' && states.at(-1) === 'ticking' && owned(world, player, 'creep').length > 0,
  firstTick: states.indexOf('ticking') + 1,
});
