'use strict';
// How cost grows with the empire: NESTS (default 10) level-8 nests are staged, settle, and are then measured.
//   NESTS=10 formicary sim --cpu 300 --gcl 10 --ticks 3000 --scenario benches/nests.js --json
const _ = require('lodash');
const { owned, finishSites, setLevel, fund } = require('engine/stage');

const NESTS = Number(process.env.NESTS ?? 10);
const ROOMS = ['W8N3', 'W2N8', 'W7N7', 'W2N2', 'W5N9', 'W5N3', 'W9N9', 'W3N6', 'W7N2', 'W1N4'];
/** Sites finish and eggs hatch at once until this tick. The measure then takes the ticks up to the next. */
const [SETTLED, MEASURED] = [600, 900];
const logic = [];
/** The ticks after a reset whose cost is reported. */
const WAKING = 10;
const resetCpu = [];

module.exports = {
  setup(world, player) {
    for (const room of ROOMS.slice(0, NESTS)) {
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
    if (elapsed === MEASURED) world.resetGlobal(player);
    if (elapsed <= MEASURED) return undefined;
    return resetCpu.push(Math.round(usedCleanTime + intentsCpu)) < WAKING ? undefined : 'stop';
  },
  result: (world, player) => ({
    nests: _.uniq(owned(world, player, 'spawn').map(({ room }) => room)).length,
    creeps: owned(world, player, 'creep').length,
    logicPerNest: _.sum(logic) / logic.length / NESTS,
    memoryBytes: world.memory(player).length,
    resetCpu,
  }),
};
