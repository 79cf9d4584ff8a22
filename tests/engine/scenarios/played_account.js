'use strict';
// An account with segments, public segments and Memory of its own keeps them all, and the bot saves round them.
const { deepEqual, equal, match, ok } = require('assert');
const { configure, log, scripted } = require('./fortress');
const { scenario } = require('./script');

const THEIRS = { 0: 'plans', 2: '{}', 10: 'stats', 50: 'paths', 99: '{"cpu":1}' };
const MEMORY = { stats: { cpu: 7 }, creeps: { Harry: { role: 'miner' } }, rooms: { W1N1: { swarm: 'bees' } } };
const FRIEND = `module.exports.loop = () => {
  RawMemory.segments[90] = '{"requests":{"defense":[{"roomName":"W0N0"}]}}';
  RawMemory.setPublicSegments([90]);
};`;

module.exports = {
  setup(world, player) {
    world.env[`memorySegments:${player.id}`] = { ...THEIRS };
    world.env[`publicMemorySegments:${player.id}`] = '2,50';
    world.setMemory(player, JSON.stringify(MEMORY));
    const friend = scripted(world, 'Friend', FRIEND);
    Object.assign(world.controller('W1N9'), { user: friend.id, level: 1 });
    configure(world, player, settings => (settings.allies = ['nobody, fRIEND']));
  },
  ...scenario(function* ({ world, player, wait, type, shown, memory }) {
    const firstLog = log(player);
    const segments = world.env[`memorySegments:${player.id}`];
    const holding = start => Object.keys(segments).filter(id => segments[id].startsWith(start));
    yield* wait(230);
    deepEqual([memory().stats.cpu, memory().creeps, memory().formicary.swarmsFound], [7, MEMORY.creeps, { W1N1: '"bees"' }]);
    ok(memory().stats.formicary.tick > 200);
    equal([...firstLog, ...shown].filter(line => line.includes('Memory.stats.formicary')).length, 1);
    deepEqual(holding('formicary-recording'), ['11']);
    equal(world.env[`publicMemorySegments:${player.id}`], '2,50,90');
    match(yield* type(`ants.why("${player.home}")`), /Allies have 1 requests/);

    // The player writes over a section, the recording and the requests, and wipes Memory.
    const [traces] = holding('formicary-part Traces');
    const later = { [traces]: 'later', 11: 'later', 90: '{"requests":{}}' };
    Object.assign(segments, later);
    yield* type('ants.tune("stats", "segment")', 55);
    equal(holding('formicary-part Traces').length, 1);
    deepEqual(holding('formicary-recording'), ['12']);
    match(yield* type('ants.status()'), /not being saved: segment 99 holds something of yours/);
    const where = memory().formicary.segments.sections;
    world.setMemory(player, '{}');
    world.resetGlobal(player);
    yield* wait(60);
    deepEqual(memory().formicary.segments.sections, where);
    match(yield* type('ants.status()'), /not being saved: segment 90 holds something of yours/);
    for (const [id, text] of Object.entries({ ...THEIRS, ...later })) equal(segments[id], text);

    yield* type('statsManager.recordPheromones("W2N2", { war: 5n, deep: [1n] }, "eco", null)');
    match(yield* type('statsManager.getStats().pheromones.W2N2'), /"war":5,"deep":\[1\]/);
  }),
};
