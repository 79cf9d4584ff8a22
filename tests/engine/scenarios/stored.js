'use strict';
// A stored world of two nests, with a campaign, purchases, a pin and a tuned setting, is taken up where it stopped.
const { doesNotMatch, equal, match, ok } = require('assert');
const { log } = require('./fortress');
const { scenario } = require('./script');

let before;
const segments = (world, player) => ({ ...world.env[`memorySegments:${player.id}`] });

module.exports = {
  setup(world, player) {
    before = { segments: segments(world, player), swarm: JSON.parse(world.memory(player)).rooms.W7N4.swarm };
  },
  ...scenario(function* ({ world, player, wait, type, shown, memory }) {
    const loadingLog = log(player);
    const { swarm } = memory().rooms.W7N4;
    equal(swarm.posture, before.swarm.posture);
    ok(Math.abs(swarm.pheromones.defense - before.swarm.pheromones.defense) < 10 && swarm.pheromones.defense > 10);
    const why = yield* type('ants.why("W8N3")');
    match(why, /its pin, until tick/);
    match(why, /spent 50000 of its cap/);
    match(why, /Campaign against W6N4, by order/);
    match(why, /Campaign cost so far: [1-9]\d* energy, in 1 wave/);
    match(yield* type('ants.config()'), /decayFactors\.defense = 0\.9/);
    yield* wait(30);
    equal(memory().notes, "the player's own");
    doesNotMatch([...shown, ...loadingLog].join('\n'), /afresh|mended|error/i);
    ok(segments(world, player)[10].startsWith(before.segments[10]), 'the recording is kept');
  }),
};
