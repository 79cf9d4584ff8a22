'use strict';
// A stored world of three grown nests, in which every section is in use, is taken up where it stopped.
const { deepEqual, doesNotMatch, match, ok } = require('assert');
const { owned } = require('engine/stage');
const { ants, configure, log } = require('./fortress');
const { scenario } = require('./script');

const TARGET = 'W9N2';
const segments = (world, player) => ({ ...world.env[`memorySegments:${player.id}`] });
const bytes = text => Buffer.from(text.split(':').at(-1), 'base64');
let before;

module.exports = {
  setup(world, player) {
    configure(world, player, settings => (settings.allies = ['Friend']));
    const built = owned(world, player, { $nin: ['creep', 'constructionSite', 'tombstone'] });
    before = { segments: segments(world, player), built, raiders: ants(world, player, 'raider').map(it => ({ ...it })) };
  },
  ...scenario(function* ({ world, player, wait, type, shown }) {
    const loadingLog = log(player);
    yield* wait(3);
    const [north, home, east] = [yield* type('ants.why("W8N4")'), yield* type('ants.why("W8N3")'), yield* type('ants.why("W5N3")')];
    match(north, /W8N4 has been claiming W8N7 since tick 6550/);
    match(north, /W8N3 has sent W8N4 1 soldiers/);
    match(home, /a bank of 2000 power .* in W10N3; W8N3 is working it/);
    match(home, /a deposit .* in W10N3; W8N3 is working it/);
    match(home, /spent 50000 of its cap/);
    match(home, /were given 20000 energy/);
    match(home, /Campaign against W9N2, by order: marching/);
    match(home, /18360 energy, in 1 wave/);
    deepEqual([north, home, east].map(why => Number(why.match(/at (\d+) sources/)[1])), [12, 10, 13], 'remotes');

    yield* wait(70);
    for (const [id, name] of ['plans', 'atlas', 'traces'].entries()) {
      ok(segments(world, player)[id].length > 0.9 * before.segments[id].length, `the ${name} are kept`);
    }
    const raiders = ants(world, player, 'raider');
    deepEqual(raiders.map(({ name }) => name), before.raiders.map(({ name }) => name), 'the wave lives, and no second is laid');
    const inTarget = () => raiders.every(({ room }) => room === TARGET);
    for (let tick = 0; tick < 300 && !inTarget(); tick++) yield* wait(1);
    ok(inTarget(), `the wave marches on: ${raiders.map(({ room }) => room)}`);
    deepEqual(before.built.filter(({ _id }) => !world.objects.docs.has(_id)), []);
    // With the campaign gone, what is stored of war must be written again.
    yield* type(`ants.recall("${TARGET}")`, 30);
    const saved = Object.entries(segments(world, player)).filter(([id, text]) => text !== before.segments[id]);
    ok(saved.some(([, text]) => bytes(text).includes('Bully')), 'the grudge is saved again');
    doesNotMatch([...shown, ...loadingLog].join('\n'), /afresh|mended|error|not being saved/i);
  }),
};
