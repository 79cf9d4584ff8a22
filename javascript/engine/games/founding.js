'use strict';
// A nest has just lost half its ants and its stock. It is a few thousand points short of the GCL for one more room.
const _ = require('lodash');
const { owned } = require('../stage');
const { until } = require('../steps');
const { builtWorth, game, limitStay } = require('./game');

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
  const [start, lost] = [world.time, between(0, 1)];
  limitStay(world, owned(world, player, 'creep').filter((_creep, at) => at % 2 === lost), 1);
  for (const { store } of owned(world, player, 'storage')) store.energy = 0;
  player.user.gcl = Math.max(player.user.gcl, Math.ceil(world.C.GCL_MULTIPLY * nests.length ** world.C.GCL_POW) - between(1000, 5000));
  yield* until(Infinity, () => owned(world, player, 'controller').length > nests.length);
  notes.claimedAt = world.time - start;
}, SETTLED);
