'use strict';
// One nest at level 4, with its remotes.
const { raise, script } = require('../../steps');
const { settle } = require('./settle');

module.exports = script(async function* (scene) {
  yield* raise(scene.world, scene.player, { [scene.player.home]: 4 }, { energy: 20_000 });
  yield* settle(scene, 500);
});
