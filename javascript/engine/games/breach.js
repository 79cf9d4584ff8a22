'use strict';
// After a quiet spell, a boosted band comes for a nest that has boosts of its own, low ramparts and no safe mode left.
const { alive, land, owned } = require('../stage');
const { until } = require('../steps');
const { enemy, game } = require('./game');

const RAMPART_HITS = 1_000_000;
const BAND = ['work:XZH2O', 'heal:XLHO2', 'heal:XLHO2', 'heal:XLHO2'].map(part => ({ 'tough:XGHO2': 10, [part]: 30, 'move:XZHO2': 10 }));

let besieged = 0;

module.exports = game(function* ({ world, player, dice, between }) {
  Object.assign(world.controller(player.home), { safeMode: null, safeModeAvailable: 0 });
  for (const { store } of owned(world, player, 'storage')) Object.assign(store, { XUH2O: 6000, XKHO2: 6000 });
  for (const rampart of owned(world, player, 'rampart')) rampart.hits = Math.min(rampart.hits, RAMPART_HITS);
  yield* until(between(950, 1050));
  const band = land(world, player.home, BAND, enemy(world, 'raider').id, dice);
  yield* until(Infinity, () => alive(world, band).length === 0 || void besieged++);
}, { unit: 'ticks with no enemy', of: world => world.time - besieged });
