'use strict';
// Rooms on other shards, a shard without access, and the tick of a reset in a large colony.
const { land, owned } = require('engine/stage');
const { ants, hasten, log, raise, script, until } = require('./fortress');
const { prepend, stamp } = require('./loader');

module.exports = script(async function* ({ world, player, checks }) {
  const { home: room, user } = player;
  function* status() {
    world.type(player, 'ants.status()');
    yield;
    return player.last.console.results.join();
  }
  yield* raise(world, player, { [room]: 4 }, { energy: 100_000, ramparts: 50_000 });
  Object.assign(user, { gcl: world.C.GCL_MULTIPLY, rooms: [room, 'shard1/W1N1'] });
  yield* until(20);
  checks.otherShardsCount = /Rooms on other shards/.test(yield* status());

  user.shardAccess = false;
  const lines = [];
  yield* until(12, () => void lines.push(...log(player)));
  const refused = () => ['upgrader', 'reserver'].flatMap(caste => ants(world, player, caste));
  refused().forEach(ant => world.objects.drop(ant));
  const laidAt = yield* hasten(world, player, 120, () => {
    lines.push(...log(player));
    return refused().length > 0;
  });
  checks.noneIsLaidInVain = laidAt === null;
  checks.saidOnce = lines.filter(line => line.includes('no access')).length === 1 && /no access/.test(yield* status());
  user.shardAccess = true;
  checks.theyAreLaidAgain = (yield* hasten(world, player, 120, () => refused().length > 0)) !== null;

  for (let i = 0; i < 160; i++) world.addCreep({ user: player.id, room: 'W0N0', x: 5 + (i % 40), y: 20 + Math.floor(i / 40), parts: ['move'] });
  const [tower] = owned(world, player, 'tower');
  Object.assign(land(world, room, [{ attack: 1, move: 1 }])[0], { x: tower.x, y: tower.y });
  world.resetGlobal(player);
  yield;
  checks.aTowerFiresOnTheTickOfAReset = Boolean(tower.actionLog.attack);

  // The game client's simulation is known by its room's name.
  prepend(world, player, 'Game.rooms.sim = {};');
  yield;
  checks.theSimulationIsToldWhy = /simulation has no world map/.test(log(player)) && stamp(world, player).state === 'unsupported';
});
