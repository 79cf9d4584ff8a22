'use strict';
// A nest loses all its ants and its stock, twice. When that ends, its GCL allows one more room.
const _ = require('lodash');
const { owned } = require('../stage');
const { until } = require('../steps');
const { builtWorth, game } = require('./game');

const BLOWS = 2;
/** @type {string[]} */
let nests = [];

/** @type {import('./game').Measure} */
const SETTLED = {
  unit: 'energy put into new nests',
  of(world, player) {
    const founded = owned(world, player, 'controller').filter(({ room }) => !nests.includes(room));
    return _.sum(founded, (/** @type {import('../store').Doc} */ { room, level, progress }) => {
      const levels = _.sum(_.range(1, level), (/** @type {number} */ passed) => world.C.CONTROLLER_LEVELS[passed]);
      return levels + progress + _.sum(world.objects.select({ room, user: player.id }).map(thing => builtWorth(world, thing)));
    });
  },
};

module.exports = game(function* ({ world, player, between, notes }) {
  nests = owned(world, player, 'controller').map(({ room }) => room);
  const start = world.time;
  for (let blow = 0; blow < BLOWS; blow++) {
    owned(world, player, 'creep').forEach(creep => world.objects.drop(creep));
    for (const { store } of owned(world, player, 'storage')) store.energy = 0;
    yield* until(between(250, 300));
  }
  player.user.gcl = Math.max(player.user.gcl, Math.ceil(world.C.GCL_MULTIPLY * nests.length ** world.C.GCL_POW));
  yield* until(Infinity, () => owned(world, player, 'controller').length > nests.length);
  notes.claimedAt = world.time - start;
}, SETTLED);
