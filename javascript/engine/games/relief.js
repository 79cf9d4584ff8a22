'use strict';
// After a quiet spell, the youngest nest loses its towers to a band that it cannot beat alone.
const _ = require('lodash');
const { owned } = require('../stage');
const { until } = require('../steps');
const { game } = require('./game');
const { WRECKERS, expose, storm } = require('./storm');

module.exports = game(function* (table) {
  const { world, player, between, notes } = table;
  const room = (notes.besieged = _.min(owned(world, player, 'controller'), 'level').room);
  expose(world, room);
  yield* until(between(200, 300));
  world.objects.select({ room, type: 'tower' }).forEach(tower => world.objects.drop(tower));
  notes.beatenIn = yield* storm(table, room, WRECKERS);
});
