'use strict';
// A grown nest plays for TICKS among the game's own invaders. Nothing that it keeps may go on growing: the most that
// the last third of the run holds is compared with the most of the middle third.
const { owned } = require('engine/stage');
const { raise, script, until } = require('./fortress');

const { TICKS = '100000' } = process.env;
const SAMPLE_TICKS = 100;
const MOST_GROWTH = 1.3;
const MOST_CREEPS_PER_SOURCE = 10;

module.exports = script(async function* ({ world, player, checks, figures }) {
  yield* raise(world, player, { [player.home]: 8 }, { ramparts: 3_000_000 });
  const samples = [];
  while (samples.length < Number(TICKS) / SAMPLE_TICKS) {
    yield* until(SAMPLE_TICKS - 1);
    const memory = world.memory(player);
    const creeps = owned(world, player, 'creep');
    const beside = (a, b) => a.room === b.room && Math.abs(a.x - b.x) <= 1 && Math.abs(a.y - b.y) <= 1;
    samples.push({
      creeps: creeps.length,
      sources: world.objects.select({ type: 'source' }).filter(source => creeps.some(it => beside(it, source))).length,
      memoryBytes: memory.length,
      wasmBytes: JSON.parse(memory).stats.wasmBytes,
    });
  }
  const third = Math.floor(samples.length / 3);
  const [middle, last] = [samples.slice(third, -third), samples.slice(-third)];
  for (const name of ['creeps', 'memoryBytes', 'wasmBytes']) {
    figures[name] = [middle, last].map(part => Math.max(...part.map(sample => sample[name])));
    checks[name] = figures[name][1] <= MOST_GROWTH * figures[name][0];
  }
  const total = name => last.reduce((sum, sample) => sum + sample[name], 0);
  figures.creepsPerSource = total('creeps') / total('sources');
  checks.creepsPerSource = figures.creepsPerSource <= MOST_CREEPS_PER_SOURCE;
});
