'use strict';
// Ways for a scenario to change the world. None depends on which bot is playing.
const _ = require('lodash');

/** @typedef {InstanceType<typeof import('./world').World>} World */
/** @typedef {import('./world').Player} Player */

/** @type {(world: World, player: Player, type: string | object) => import('./store').Doc[]} */
const owned = (world, player, type) => world.objects.select({ user: player.id, type });
/** @type {(world: World, objects: import('./store').Doc[]) => import('./store').Doc[]} */
const alive = (world, objects) => objects.filter(({ _id }) => world.objects.docs.has(_id));
/** @param {Record<string, number>} counts */
const parts = counts => Object.entries(counts).flatMap(([part, count]) => Array(count).fill(part));

/**
 * Completes the player's construction sites through the engine's own build rule.
 * @param {World} world
 * @param {Player} player
 */
async function finishSites(world, player) {
  const build = require('@screeps/engine/dist/processor/intents/creeps/build');
  for (const [room, sites] of Object.entries(_.groupBy(owned(world, player, 'constructionSite'), 'room'))) {
    const scope = {
      roomObjects: (await world.driver.getRoomObjects(room)).objects,
      roomTerrain: world.collections['rooms.terrain'].select({ room })[0].terrain,
      roomController: world.controller(room),
      bulk: world.driver.bulkObjectsWrite(), stats: { inc() {} }, gameTime: world.time, eventLog: [],
    };
    for (const { _id, x, y, progressTotal } of sites) {
      scope.roomObjects[_id].progress = progressTotal - 1;
      const body = [{ type: 'work', hits: 100 }];
      const builder = { type: 'creep', user: player.id, x, y, store: { energy: 1 }, body, actionLog: {} };
      build(builder, { id: _id }, scope);
    }
    await scope.bulk.execute();
  }
}

/**
 * @param {World} world
 * @param {import('./store').Doc} controller
 * @param {number} level
 */
function setLevel(world, controller, level) {
  Object.assign(controller, { level, progress: 0, downgradeTime: world.time + world.C.CONTROLLER_DOWNGRADE[level] });
}

/**
 * Fills spawns, extensions and towers, and tops each storage up to `reserve` energy.
 * @param {World} world
 * @param {Player} player
 * @param {number} reserve
 */
function fund(world, player, reserve) {
  for (const { store, storeCapacityResource } of owned(world, player, { $in: ['spawn', 'extension', 'tower'] })) {
    store.energy = storeCapacityResource.energy;
  }
  for (const { store } of owned(world, player, 'storage')) store.energy = Math.max(store.energy || 0, reserve);
}

/**
 * Free tiles one step inside a room's exits.
 * @param {World} world
 * @param {string} room
 */
function entrances(world, room) {
  const taken = new Set(world.objects.select({ room, type: 'creep' }).map(({ x, y }) => `${x},${y}`));
  /** @param {number} value */
  const inward = value => Math.min(48, Math.max(1, value));
  /** @type {((along: number) => number[])[]} */
  const edges = [i => [i, 0], i => [49, i], i => [i, 49], i => [0, i]];
  return edges
    .flatMap(edge => Array.from({ length: 46 }, (_unused, i) => edge(i + 2)))
    .filter(([x, y]) => !world.isWall(room, x, y))
    .map(([x, y]) => ({ x: inward(x), y: inward(y) }))
    .filter(({ x, y }) => !world.isWall(room, x, y) && !taken.has(`${x},${y}`));
}

/**
 * Lands a group side by side at one entrance, chosen by the seed.
 * @param {World} world
 * @param {string} room
 * @param {Record<string, number>[]} bodies part counts, as in `{ attack: 2, move: 2 }`
 */
function land(world, room, bodies, user = '2', dice = Math.random) {
  const tiles = entrances(world, room);
  const first = tiles[Math.floor(dice() * tiles.length)];
  /** @param {{ x: number, y: number }} tile */
  const distance = ({ x, y }) => Math.hypot(x - first.x, y - first.y);
  const nearest = tiles.toSorted((a, b) => distance(a) - distance(b));
  return bodies.map((body, i) => world.addCreep({ user, room, ...nearest[i], parts: parts(body) }));
}

/**
 * A player with no room, who runs `main`. The engine stops one who owns nothing, so asking again wakes it.
 * @type {(world: World, name: string, main: string) => Player}
 */
function scripted(world, name, main) {
  const { users } = world.collections;
  const user = users.select({ username: name })[0] ?? users.add({ username: name, usernameLower: name.toLowerCase(), cpuAvailable: 10000, gcl: 0 });
  user.active = 10000;
  world.env[`memory:${user._id}`] ??= '{}';
  return world.players.find(player => player.name === name) ?? world.addPlayer({ name, modules: { main } });
}

/**
 * Gives the player another room, with a spawn.
 * @type {(world: World, player: Player, room: string) => void}
 */
function annex(world, player, room) {
  const { C } = world;
  player.user.gcl = 1e9;
  Object.assign(world.controller(room), { user: player.id, level: 1, progress: 0, reservation: null });
  world.objects.add({
    type: 'spawn', room, ...world.openSpot(room), name: room, user: player.id, spawning: null,
    hits: C.SPAWN_HITS, hitsMax: C.SPAWN_HITS, store: { energy: 300 }, storeCapacityResource: { energy: 300 },
  });
  world.driver.activateRoom(room);
}

/**
 * Hatches every egg on the next tick.
 * @type {(world: World, player: Player) => void}
 */
function hurry(world, player) {
  for (const { spawning } of owned(world, player, 'spawn')) if (spawning) spawning.spawnTime = world.time + 1;
}

module.exports = { alive, owned, finishSites, setLevel, fund, land, scripted, annex, hurry };
