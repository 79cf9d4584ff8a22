'use strict';
// A nest at level 6, and one at level 3 two rooms away.
const { annex } = require('../../stage');
const { raise, script } = require('../../steps');
const { freeRoom } = require('../game');
const { settle } = require('./settle');

module.exports = script(async function* (scene) {
  const { world, player } = scene;
  const young = freeRoom(world, player, 2);
  annex(world, player, young);
  // No third nest may be founded.
  player.user.gcl = world.C.GCL_MULTIPLY;
  yield* raise(world, player, { [player.home]: 6, [young]: 3 }, { energy: 60_000, ramparts: 60_000 });
  yield* settle(scene, 100);
});
