'use strict';
// After a quiet spell, the oldest nest loses its ramparts to boosted archers that nothing can stop. It has no safe mode left.
const { land } = require('../stage');
const { until } = require('../steps');
const { enemy, game } = require('./game');

const ARCHER = { 'tough:XGHO2': 10, 'ranged_attack:XKHO2': 10, 'move:XZHO2': 10, 'heal:XLHO2': 20 };

module.exports = game(function* ({ world, player, dice, between }) {
  Object.assign(world.controller(player.home), { safeMode: null, safeModeAvailable: 0 });
  // Most of the game, or the commonest posture would be `evacuate`, and a nest held in that has no ants to lose.
  yield* until(between(950, 1050));
  world.objects.select({ room: player.home, type: 'rampart' }).forEach(rampart => world.objects.drop(rampart));
  land(world, player.home, [ARCHER, ARCHER], enemy(world, 'hunter').id, dice);
}, { unit: 'body parts killed, negated', of: (_world, player) => -(player.totals.creepsLost ?? 0) });
