'use strict';
// The game of `formicary arena`: it ends once a side has no spawn. A side's score is the sum of the levels of its rooms
// that have one.
const { owned } = require('../stage');

/** @type {(world: import('../stage').World, player: import('../world').Player) => number} */
const score = (world, player) =>
  [...new Set(owned(world, player, 'spawn').map(({ room }) => room))].reduce((sum, room) => sum + world.controller(room).level, 0);

/** @type {import('../drive').Scenario} */
module.exports = {
  tick: (world, elapsed, ...players) => (elapsed % 20 === 0 && players.some(player => !score(world, player)) ? 'stop' : undefined),
  result: (world, ...players) => ({ scores: players.map(player => score(world, player)) }),
};
