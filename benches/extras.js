'use strict';
// What the bot's extras cost for three working nests, in CPU a tick:
// formicary sim --gcl 3 --cpu 300 --grow 4 --scenario benches/extras.js --json
//
// The bot meters its own extras. What the engine then spends on parsing and saving their part of Memory is timed in the
// same isolate on every tick, and added.
const { owned } = require('engine/stage');

const NESTS = 3;
/** A loaded world has had this already. */
const WARM_UP = 1200;
const METER_TICKS = 100;
/** A phase's first figures are left out, since they span the change. */
const SETTLING = 2 * METER_TICKS;
const PHASES = [
  { name: 'watchdogAlone', ticks: 400, begin: 'ants.tune("recording", false); ants.tune("stats", "off")' },
  { name: 'withRecordingAndStats', ticks: 600, begin: 'ants.undo("all")' },
  { name: 'withAllVisuals', ticks: 200, begin: 'ants.visuals(true)' },
  { name: 'withTheLivePage', ticks: 200, begin: 'ants.visuals(false); ants.watch(null, 1000)' },
];
/** A round trip of Memory, less one without the extras' keys. Each goes first on every other tick. */
const TIME_MEMORY = `{
  const { recorder, watchdog, frame, ...others } = Memory.formicary, bare = { ...Memory, stats: undefined, formicary: others };
  const time = value => { const start = Game.cpu.getUsed(); JSON.parse(JSON.stringify(value)); return Game.cpu.getUsed() - start; };
  time(bare);
  Game.time % 2 ? time(Memory) - time(bare) : -time(bare) + time(Memory);
}`;
const COMMANDS = ['status()', 'pheromones()', 'history(ROOM)', 'why(ROOM)', 'tune("falloff", 0.4)', 'undo()', 'stats()'];

const results = {};
const mean = values => values.reduce((sum, value) => sum + value, 0) / values.length;
/** One collection of the whole bot's garbage, on either side of a difference, would outweigh all the rest. */
const typical = values => mean(values.toSorted((a, b) => a - b).slice(values.length / 50, -values.length / 50));
const round = value => Number(value.toPrecision(2));

exports.setup = (world, player) => {
  const spawns = owned(world, player, 'spawn');
  const free = world.objects.select({ type: 'controller' }).filter(({ user, room }) => !user && world.objects.select({ room, type: 'source' }).length === 2);
  for (let nest = spawns.length; nest < NESTS; nest++) {
    const controller = free[Math.floor((free.length * nest) / NESTS)];
    const { room } = Object.assign(controller, { user: player.id, level: 1, progress: 0 });
    world.objects.add({ ...structuredClone(spawns[0]), _id: undefined, name: `Spawn${nest + 1}`, room, ...world.openSpot(room) });
    world.driver.activateRoom(room);
  }
};

exports.tick = require('../tests/engine/scenarios/script').scenario(function* ({ world, player, wait, type, memory, shown }) {
  yield* wait(Math.max(WARM_UP - world.time, SETTLING));
  for (const { name, ticks, begin = '' } of PHASES) {
    yield* type(begin, SETTLING);
    const [metered, stored] = [[], []];
    for (let tick = 0; tick < ticks; tick++) {
      yield* type(TIME_MEMORY);
      stored.push(Number(shown.at(-1)));
      if (tick % METER_TICKS > 0) continue;
      yield* type('JSON.parse(ants.stats()).cpu.extras');
      metered.push(Number(shown.at(-1)));
    }
    results[name] = { total: round(mean(metered) + typical(stored)), ofWhichMemory: round(typical(stored)) };
  }
  results.recordingAndStats = round(results.withRecordingAndStats.total - results.watchdogAlone.total);
  yield* type('ants.watch(null, 0)');
  for (const command of COMMANDS) {
    yield* type(`{ const ROOM = '${player.home}', start = Game.cpu.getUsed(); ants.${command}; Game.cpu.getUsed() - start }`);
    results[command] = round(Number(shown.at(-1)));
  }
  const { stats } = memory();
  Object.assign(results, { nests: Object.keys(stats.rooms).length, ants: stats.creeps, statsBytes: JSON.stringify(stats).length });
  results.stalls = shown.filter(line => line.includes('stalled'));
}).tick;

exports.result = () => results;
