'use strict';
// On the player's order a nuker is loaded from the storage, and its nuke destroys the rival's spawn and storage.
// The nuker starts nearly full of energy, and its cooldown and the flight are cut short.
const { owned, setLevel } = require('engine/stage');
const { alive, raise, script, stranger, swarm, until } = require('./fortress');

const ROOM = 'W3N3';

module.exports = script(async function* ({ world, player, checks, figures }) {
  const user = stranger(world);
  const { x, y } = world.openSpot(ROOM);
  const put = (type, dx, more) =>
    world.objects.add({ type, room: ROOM, x: x + dx, y, user, hits: 5000, hitsMax: 5000, store: {}, ...more });
  setLevel(world, Object.assign(world.controller(ROOM), { user }), 8);
  const prizes = [
    put('spawn', -2, { name: 'Keep', storeCapacityResource: { energy: 300 } }),
    put('storage', 2, { storeCapacity: 1e6 }),
  ];
  yield* raise(world, player, { [player.home]: 8 }, { ramparts: 3_000_000 });
  const [nuker] = owned(world, player, 'nuker');
  Object.assign(nuker, { cooldownTime: 0, store: { energy: 294_000 } });
  owned(world, player, 'storage')[0].store.G = 12_000;
  yield* until(120);
  checks.isNotLoadedUnasked = !nuker.store.G;

  world.type(player, `ants.nuke("${ROOM}")`);
  checks.posture = (yield* until(100, () => swarm(world, player).posture === 'nukePrep')) !== null;
  const flying = () => world.objects.select({ type: 'nuke' })[0];
  figures.launched = yield* until(900, flying);
  const nuke = flying();
  checks.isAimedBetweenThem = nuke.room === ROOM && nuke.x === x && Math.abs(nuke.y - y) <= 2;
  nuke.landTime = world.time + 5;
  await world.driver.activateRoom(ROOM);
  checks.lands = (yield* until(10, () => alive(world, prizes).length === 0)) !== null;
});
