'use strict';
// The player, who allows nukes, orders an attack on a fortress nearby. A nuke's flight is cut short.
const _ = require('lodash');
const { setLevel } = require('../stage');
const { until } = require('../steps');
const { enemy, freeRoom, game } = require('./game');

const FLIGHT = 20;
const TOWERS = [[-1, -1], [0, -1], [1, -1], [-1, 1], [0, 1], [1, 1]];

/** @type {import('./game').Measure} */
const HARM = {
  unit: 'hits destroyed',
  of: world => -_.sum(world.objects.select({ user: enemy(world, 'towers').id }), 'hits'),
};

module.exports = game(function* ({ world, player, between, notes }) {
  const [room, user, { C }] = [freeRoom(world, player, 3), enemy(world, 'towers').id, world];
  const [{ x = 25, y = 25 } = {}, walls] = [world.openSpot(room), between(2e6, 4e6)];
  /** @type {(type: string, step: number[], hits: number, more: object) => import('../store').Doc} */
  const put = (type, [dx, dy], hits, more) => {
    const place = { room, x: x + dx, y: y + dy, user };
    world.objects.add({ type: 'rampart', ...place, hits: walls, hitsMax: C.RAMPART_HITS_MAX[8], nextDecayTime: Number.MAX_SAFE_INTEGER });
    return world.objects.add({ type, ...place, hits, hitsMax: hits, store: {}, ...more });
  };
  setLevel(world, Object.assign(world.controller(room), { user, reservation: null }), 8);
  put('spawn', [-1, 0], C.SPAWN_HITS, { name: 'Keep', storeCapacityResource: { energy: C.SPAWN_ENERGY_CAPACITY } });
  put('storage', [1, 0], C.STORAGE_HITS, { storeCapacity: C.STORAGE_CAPACITY });
  const towers = TOWERS.map(step => put('tower', step, C.TOWER_HITS, { storeCapacityResource: { energy: C.TOWER_CAPACITY } }));
  const [start, orderedAt] = [world.time, between(50, 250)];
  notes.fortress = room;
  yield* until(Infinity, tick => {
    towers.forEach(({ store }) => (store.energy = C.TOWER_CAPACITY));
    if (tick === orderedAt) world.type(player, `ants.tune("war.nukes", true); ants.attack("${room}")`);
    for (const nuke of world.objects.select({ room, type: 'nuke' })) {
      nuke.landTime = Math.min(nuke.landTime, world.time + FLIGHT);
      notes.launchedAt ??= world.time - start;
    }
    world.driver.activateRoom(room);
  });
}, HARM);
