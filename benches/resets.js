'use strict';
// An opening with a global reset every 100 ticks, to hold against the same game without:
//   formicary sim --ticks 20000 --scenario benches/resets.js
exports.tick = (world, elapsed, player) => {
  if (elapsed % 100 === 0) world.resetGlobal(player);
};
