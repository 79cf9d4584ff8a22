'use strict';
// After a quiet spell, the oldest nest is overrun by a boosted band that nothing can stop. It has no safe mode left.
const { land } = require('../stage');
const { until } = require('../steps');
const { boosted, enemy, game } = require('./game');

const BAND = ['attack:XUH2O', 'ranged_attack:XKHO2', 'heal:XLHO2', 'heal:XLHO2'].map(boosted);

module.exports = game(function* ({ world, player, dice, between }) {
  Object.assign(world.controller(player.home), { safeMode: null, safeModeAvailable: 0 });
  yield* until(between(600, 700));
  land(world, player.home, BAND, enemy(world, 'raider').id, dice);
});
