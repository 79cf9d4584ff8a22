'use strict';
// Holds the field still, from outside the game, to show what the living field is worth. As a scenario, it holds all of
// it at constants; `meter` and `freeze` hold one part at its own mean.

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

const SAMPLE_TICKS = 5;
const FOR_GOOD = 1e9;

/** @typedef {Record<string, Record<string, number | string>>} Means by signal or `posture`, then by room */
/** @type {(world: import('./stage').World, player: import('./world').Player) => { rooms?: Record<string, any> }} */
const memoryOf = (world, player) => JSON.parse(world.memory(player));

/** Takes each room's mean of every signal, and its commonest posture. A room with no scent counts as 0 and `eco`. */
exports.meter = () => {
  /** @type {Record<string, { levels: Record<string, number>, postures: Record<string, number> }>} */
  const sums = {};
  let samples = 0;
  return {
    /** @type {NonNullable<import('./drive').Scenario['tick']>} */
    tick(world, elapsed, player) {
      if (elapsed % SAMPLE_TICKS !== 1) return;
      samples++;
      for (const [room, { swarm }] of Object.entries(memoryOf(world, player).rooms ?? {}).filter(([, it]) => it?.swarm)) {
        const { levels, postures } = (sums[room] ??= { levels: {}, postures: {} });
        for (const [name, level] of Object.entries({ ...swarm.pheromones, ...swarm.slow })) levels[name] = (levels[name] ?? 0) + level;
        if (swarm.posture !== 'eco') postures[swarm.posture] = (postures[swarm.posture] ?? 0) + 1;
      }
    },
    means() {
      /** @type {Means} */
      const means = { posture: {} };
      for (const [room, { levels, postures }] of Object.entries(sums)) {
        for (const [name, sum] of Object.entries(levels)) (means[name] ??= {})[room] = Number((sum / samples).toFixed(1));
        const eco = Object.values(postures).reduce((left, count) => left - count, samples);
        [[means.posture[room]]] = Object.entries({ eco, ...postures }).sort((a, b) => b[1] - a[1]);
      }
      return means;
    },
  };
};

/**
 * Pins one signal, or the posture, at its mean in each room that has one. Any other room is pinned at 0 or `eco` as soon
 * as it carries a scent.
 * @param {{ name: string, means: Means }} frozen
 * @returns {import('./drive').Scenario}
 */
exports.freeze = ({ name, means }) => {
  /** @type {NonNullable<import('./drive').Scenario['setup']>} */
  const pin = (world, player) => {
    const memory = memoryOf(world, player);
    const rooms = (memory.rooms ??= {});
    for (const room of Object.keys(means.posture)) (rooms[room] ??= {}).swarm ??= {};
    const loose = Object.entries(rooms).filter(([, room]) => room?.swarm && !room.swarm.pins?.[name]);
    for (const [room, { swarm }] of loose) {
      swarm.pins = { ...swarm.pins, [name]: { value: means[name]?.[room] ?? (name === 'posture' ? 'eco' : 0), until: FOR_GOOD } };
    }
    if (loose.length > 0) world.setMemory(player, JSON.stringify(memory));
  };
  return { setup: pin, tick: (world, _elapsed, player) => pin(world, player) };
};
