'use strict';
// What the field costs inside the engine: formicary sim --scenario benches/field.js --json
//
// The spawn is taken away, so the bot does nothing but keep its field. The engine's own CPU figure, with its parsing
// and saving of Memory, is taken with the nest alone and then with all nine signals in every room of the world.
const SIGNALS = ['expand', 'harvest', 'build', 'upgrade', 'defense', 'war', 'siege', 'logistics', 'nukeTarget'];
const WARM_UP = 500;
const MEASURED = 1000;
const PHASE = WARM_UP + MEASURED;
const UPDATE_INTERVAL = 5;
/** Levels are topped up this often. The ticks that type and read the edit are not measured. */
const TOP_UP = 100;

const bare = { update: [], between: [] };
const scented = { update: [], between: [] };
let rooms = 0;

const mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;
const median = values => values.toSorted((a, b) => a - b)[values.length >> 1];
const everyTick = ({ update, between }, of = mean) => (of(update) + (UPDATE_INTERVAL - 1) * of(between)) / UPDATE_INTERVAL;
const round = value => Number(value.toPrecision(3));

exports.setup = (world, player) => {
  world.objects.select({ user: player.id, type: 'spawn' }).forEach(spawn => world.objects.drop(spawn));
};

exports.tick = (world, elapsed, player) => {
  if (elapsed >= PHASE && elapsed % TOP_UP === 0) {
    world.type(player, `for (let i = 0; i < 121; i++) {
      const room = (Memory.rooms['W' + (i % 11) + 'N' + Math.floor(i / 11)] ??= {});
      const levels = (room.swarm ??= { pheromones: {} }).pheromones;
      for (const signal of ${JSON.stringify(SIGNALS)}) levels[signal] = 5 + Math.random() * 20;
    }`);
  }
  if (elapsed % PHASE >= WARM_UP && elapsed % TOP_UP >= UPDATE_INTERVAL) {
    const updated = (world.time - 1) % UPDATE_INTERVAL === 0;
    (elapsed < PHASE ? bare : scented)[updated ? 'update' : 'between'].push(player.last.usedCleanTime);
  }
  if (elapsed < 2 * PHASE - 1) return undefined;
  rooms = Object.values(JSON.parse(world.memory(player)).rooms).filter(room => room.swarm).length;
  return 'stop';
};

exports.result = (world, player) => {
  const updateCost = ({ update, between }) => mean(update) - mean(between);
  return {
    rooms,
    memoryBytes: world.memory(player).length,
    cpuWithTheNestAlone: round(everyTick(bare)),
    // Everything: parsing, looking for edits, updating, recording, writing and saving.
    cpuPerTickPer100Rooms: round(((everyTick(scented) - everyTick(bare)) * 100) / (rooms - 1)),
    // The same from medians, which a busy machine disturbs less, but which leave out garbage collection.
    medianPer100Rooms: round(((everyTick(scented, median) - everyTick(bare, median)) * 100) / (rooms - 1)),
    // Decay, deposits, diffusion and posture, and writing the result into Memory too.
    cpuPerRoomPerUpdate: round((updateCost(scented) - updateCost(bare)) / (rooms - 1)),
  };
};
