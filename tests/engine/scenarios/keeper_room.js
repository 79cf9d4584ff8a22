'use strict';
// A grown nest beside a keeper room takes more out of it than the ants for it cost, and takes its mineral too.
const _ = require('lodash');
const { goals } = require('./works');

/** What each ant has cost so far, its body spread over its life. */
const costs = new Map();
const keeperRooms = world => _.uniq(world.objects.select({ type: 'keeperLair' }).map(({ room }) => room));

/** Every hauler counts in the share that the keeper rooms have of the harvest. */
function gain({ world, player }) {
  const rooms = keeperRooms(world);
  const harvested = _.sum(world.objects.select({ type: 'source', room: { $in: rooms } }), 'invaderHarvested');
  const spent = wanted => _.sum([...costs].filter(([name]) => wanted(name)), ([, cost]) => cost);
  const posted = spent(name => !name.startsWith('gleaner') && rooms.some(room => name.includes(`_${room}-`)));
  const hauling = (spent(name => name.startsWith('hauler')) * harvested) / player.totals.energyHarvested;
  const lying = _.sum(world.objects.select({ type: 'energy', room: { $in: rooms } }), 'energy');
  return harvested - lying - posted - hauling;
}

module.exports = goals({
  ready() {},
  tick({ world, player }) {
    for (const { name, body } of world.objects.select({ user: player.id, type: 'creep' })) {
      const upkeep = _.sum(body, ({ type }) => world.C.BODYPART_COST[type]) / world.C.CREEP_LIFE_TIME;
      costs.set(name, (costs.get(name) ?? 0) + upkeep);
    }
  },
  events: ['mineralDug'],
  checks: {
    netGain: (stage, since) => since % 20 === 0 && gain(stage) > 1000,
    mineralDug: ({ world, player }) =>
      world.objects.select({ user: player.id, type: 'creep' }).some(({ name, store }) => name.startsWith('gleaner') && _.sum(store) > 0),
  },
});
