'use strict';
// After a quiet spell, the youngest nest loses its towers to a band that it cannot beat. It has no safe mode left.
const _ = require('lodash');
const { alive, land, owned } = require('../stage');
const { until } = require('../steps');
const { enemy, game } = require('./game');

/** @type {Record<string, number>[]} */
const BAND = [{ attack: 25, move: 25 }, ...Array(2).fill({ heal: 25, move: 25 })];
const RAMPART_HITS = 400_000;

module.exports = game(function* ({ world, player, dice, between, notes }) {
  const { room } = Object.assign(_.min(owned(world, player, 'controller'), 'level'), { safeMode: null, safeModeAvailable: 0 });
  notes.besieged = room;
  world.objects.select({ room, type: 'rampart' }).forEach(rampart => (rampart.hits = RAMPART_HITS));
  yield* until(between(300, 400));
  world.objects.select({ room, type: 'tower' }).forEach(tower => world.objects.drop(tower));
  const band = land(world, room, BAND, enemy(world, 'raider').id, dice);
  notes.beatenIn = yield* until(Infinity, () => alive(world, band).length === 0);
});
