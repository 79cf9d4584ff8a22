'use strict';
const { SABOTEUR, log, prepend, stamp } = require('./loader');

const seen = {};

exports.setup = (world, player) => prepend(world, player, SABOTEUR);

exports.tick = (world, elapsed, player) => {
  if (elapsed === 5) world.type(player, 'global.sabotage = () => { global.sabotage = null; for (;;); }');
  if (elapsed === 7) seen.timedOut = /timed out/.test(player.last.error);
  if (elapsed !== 8) return;
  seen.reported = log(player).some(line => line.includes('ran out of CPU'));
  seen.next = stamp(world, player).state;
  return 'stop';
};

exports.result = () => seen;
