'use strict';
// What the games share in which a lean nest is given a large stock of energy, as by an ally or a haul of loot.
const { owned } = require('../stage');
const { until } = require('../steps');
const { game } = require('./game');

/** @param {[number, number]} leanTicks the fewest and the most */
exports.gift = leanTicks => game(function* ({ world, player, between, notes }) {
  for (const { store } of owned(world, player, 'storage')) store.energy = 0;
  yield* until(between(...leanTicks));
  const gift = (notes.gift = between(100_000, 200_000));
  for (const { store } of owned(world, player, 'storage')) store.energy = (store.energy ?? 0) + gift;
}, { unit: 'control points', of: (_world, player) => player.user.gcl });
