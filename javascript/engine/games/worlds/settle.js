'use strict';
const { owned, finishSites } = require('../../stage');
const { hasten, until } = require('../../steps');

const NATURAL_TICKS = 100;

/**
 * Steps that let raised nests find and staff their remotes in `ticks`, and leave their ants of every age, as in a colony
 * that has long been running.
 * @param {import('../../steps').Scene} scene
 * @param {number} ticks
 */
exports.settle = async function* ({ world, player }, ticks) {
  for (const step of hasten(world, player, ticks)) {
    await finishSites(world, player);
    yield step;
  }
  const ants = owned(world, player, 'creep').filter(({ ageTime }) => ageTime).sort((a, b) => a.name.localeCompare(b.name));
  // Multiples of the golden ratio spread evenly over any run of them, and so over each caste.
  ants.forEach((ant, at) => (ant.ageTime = Math.min(ant.ageTime, world.time + Math.round(200 + 1300 * ((at * 0.618) % 1)))));
  yield* until(NATURAL_TICKS);
};
