'use strict';
// One nest at level 8, with energy in its nuker and ghodium in its storage.
const { owned } = require('../../stage');
const { raise, script } = require('../../steps');
const { settle } = require('./settle');

module.exports = script(async function* (scene) {
  const { world, player } = scene;
  yield* raise(world, player, { [player.home]: 8 }, { ramparts: 3_000_000 });
  for (const nuker of owned(world, player, 'nuker')) Object.assign(nuker, { cooldownTime: 0, store: { energy: world.C.NUKER_ENERGY_CAPACITY } });
  for (const { store } of owned(world, player, 'storage')) store.G = 12_000;
  yield* settle(scene, 20);
});
