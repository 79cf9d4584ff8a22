'use strict';
// Three waves, each stronger than the last, come for the youngest nest, which has no safe mode left.
const _ = require('lodash');
const { alive, land, owned } = require('../stage');
const { until } = require('../steps');
const { enemy, game, limitStay } = require('./game');

const STAY = 280;
/** @param {number} heal */
const healer = heal => ({ heal, move: heal });
const WAVES = [
  [{ tough: 4, work: 10, move: 14 }, healer(14)],
  [{ tough: 5, work: 15, move: 20 }, healer(16), healer(16)],
  [{ work: 20, ranged_attack: 5, move: 25 }, healer(25), healer(25)],
];

module.exports = game(function* ({ world, player, dice, between, notes }) {
  const { room } = Object.assign(_.min(owned(world, player, 'controller'), 'level'), { safeMode: null, safeModeAvailable: 0 });
  /** @type {boolean[]} */
  const beaten = (notes.wavesBeaten = []);
  notes.besieged = room;
  for (const bodies of WAVES) {
    yield* until(between(30, 110));
    const wave = land(world, room, bodies, enemy(world, 'raider').id, dice);
    limitStay(world, wave, STAY);
    yield* until(STAY - 5);
    beaten.push(alive(world, wave).length === 0);
    notes.spawnStands = world.objects.select({ room, type: 'spawn' }).length > 0;
  }
});
