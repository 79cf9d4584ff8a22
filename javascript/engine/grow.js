'use strict';
// A short cut to the late game: sites finish at once, energy is free, and every owned room gains levels.
const { owned, finishSites, setLevel, fund } = require('./stage');

const TICKS_PER_GIFT = 10;
const TICKS_PER_LEVEL = 250;
const STORED_ENERGY = 300_000;
const RAMPART_HITS = 1_000_000;

/**
 * @param {number} level the last level that is given away
 * @returns {import('./drive').Scenario}
 */
exports.growTo = level => ({
  async tick(world, elapsed, player) {
    if (elapsed % TICKS_PER_GIFT === 0) {
      await finishSites(world, player);
      fund(world, player, STORED_ENERGY);
    }
    if (elapsed % TICKS_PER_LEVEL !== 0) return;
    for (const controller of owned(world, player, 'controller')) {
      if (controller.level < level) setLevel(world, controller, controller.level + 1);
    }
    for (const rampart of owned(world, player, 'rampart')) {
      rampart.hits = Math.max(rampart.hits, Math.min(rampart.hitsMax, RAMPART_HITS));
    }
  },
});
