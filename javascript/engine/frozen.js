'use strict';
// A scenario that holds the field at constants, from outside the game, to show what the living field is worth.

/** Each need at a level that is usual for a growing nest, and no alarm. */
const LEVELS = {
  harvest: 30, logistics: 25, build: 45, upgrade: 40, expand: 30, defense: 0, war: 0, siege: 0, nukeTarget: 0,
};

/** @type {import('./drive').Scenario['tick']} */
exports.tick = (world, _elapsed, player) => {
  const memory = JSON.parse(world.memory(player));
  for (const room of Object.values(memory.rooms ?? {})) if (room.swarm) Object.assign(room.swarm.pheromones, LEVELS);
  world.setMemory(player, JSON.stringify(memory));
};
