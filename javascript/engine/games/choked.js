'use strict';
// One blow after another to the economy: most haulers die; half the extensions, roads and containers are lost, which
// brings a burst of sites; then most miners die.
const { owned } = require('../stage');
const { until } = require('../steps');
const { game, limitStay } = require('./game');

module.exports = game(function* ({ world, player, dice, between }) {
  /** @type {(things: import('../store').Doc[], share: number) => import('../store').Doc[]} */
  const some = (things, share) => {
    // One throw, however many there are, so that the later blows fall alike in two games of one seed.
    const offset = dice();
    return things.filter((_thing, at) => (offset + at * share) % 1 < share);
  };
  /** @param {string} caste */
  const cull = caste => limitStay(world, some(owned(world, player, 'creep').filter(({ name }) => name.startsWith(caste)), 0.7), 1);

  yield* until(between(30, 130));
  cull('hauler');
  yield* until(between(250, 350));
  const built = [...owned(world, player, 'extension'), ...world.objects.select({ type: { $in: ['road', 'container'] } })];
  some(built, 0.5).forEach(structure => world.objects.drop(structure));
  yield* until(between(250, 350));
  cull('miner');
});
