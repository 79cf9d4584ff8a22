'use strict';
// After a long quiet spell, a band comes that only several soldiers together can hurt.
const { until } = require('../steps');
const { game } = require('./game');
const { WRECKERS, expose, storm } = require('./storm');

module.exports = game(function* (table) {
  expose(table.world, table.player.home);
  yield* until(table.between(1350, 1450));
  yield* storm(table, table.player.home, WRECKERS);
});
