'use strict';
// After a quiet spell, a boosted band comes for a nest that has boosts of its own.
const { owned } = require('../stage');
const { until } = require('../steps');
const { game } = require('./game');
const { expose, storm } = require('./storm');

const BAND = ['work:XZH2O', 'heal:XLHO2', 'heal:XLHO2', 'heal:XLHO2'].map(part => ({ 'tough:XGHO2': 10, [part]: 30, 'move:XZHO2': 10 }));

let besieged = 0;

module.exports = game(function* (table) {
  const { world, player, between } = table;
  expose(world, player.home);
  for (const { store } of owned(world, player, 'storage')) Object.assign(store, { XUH2O: 6000, XKHO2: 6000 });
  yield* until(between(950, 1050));
  for (const step of storm(table, player.home, BAND)) {
    besieged++;
    yield step;
  }
}, { unit: 'ticks with no enemy', of: world => world.time - besieged });
