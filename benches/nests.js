'use strict';
// How cost grows with the empire: NESTS (default 10) level-8 nests are staged, settle, and are then measured for TICKS.
//   NESTS=10 formicary sim --cpu 300 --gcl 10 --ticks 3000 --scenario benches/nests.js --json
const _ = require('lodash');
const { owned, finishSites, setLevel, fund } = require('engine/stage');

const NESTS = Number(process.env.NESTS ?? 10);
/** Far apart. More nests than these take the other rooms with two sources, and then those with one. */
const ROOMS = ['W8N3', 'W2N8', 'W7N7', 'W2N2', 'W5N9', 'W5N3', 'W9N9', 'W3N6', 'W7N2', 'W1N4'];
/** Sites finish and eggs hatch at once until this tick. The measure then takes the ticks up to the next. */
const [SETTLED, MEASURED] = [600, 600 + Number(process.env.TICKS ?? 300)];
const logic = [];
/** The ticks after a reset whose cost is reported. */
const WAKING = 10;
const resetCpu = [];
let status = '';

module.exports = {
  setup(world, player) {
    const sources = _.countBy(world.objects.select({ type: 'source' }), 'room');
    const others = _.sortBy(world.objects.select({ type: 'controller' }).map(({ room }) => room), room => -sources[room]);
    for (const room of _.union(ROOMS, others).slice(0, NESTS)) {
      setLevel(world, Object.assign(world.controller(room), { user: player.id }), 8);
      world.driver.activateRoom(room);
    }
  },
  async tick(world, elapsed, player) {
    const { usedCleanTime = 0, intentsCpu = 0 } = player.last;
    if (elapsed < SETTLED) {
      for (const { spawning } of owned(world, player, 'spawn')) if (spawning) spawning.spawnTime = world.time;
      if (elapsed % 2 === 0) await finishSites(world, player);
      fund(world, player, 150_000);
    } else if (elapsed <= MEASURED) logic.push(usedCleanTime);
    if (elapsed === MEASURED - 1) world.type(player, 'ants.status()');
    if (elapsed === MEASURED) {
      status = String(player.last.console?.results);
      world.resetGlobal(player);
    }
    if (elapsed <= MEASURED) return undefined;
    return resetCpu.push(Math.round(usedCleanTime + intentsCpu)) < WAKING ? undefined : 'stop';
  },
  result: (world, player) => ({
    nests: _.uniq(owned(world, player, 'spawn').map(({ room }) => room)).length,
    creeps: owned(world, player, 'creep').length,
    logicPerNest: _.sum(logic) / logic.length / NESTS,
    memoryBytes: world.memory(player).length,
    resetCpu,
    unsaved: status.split('\n').filter(line => line.includes('not being saved')),
  }),
};
