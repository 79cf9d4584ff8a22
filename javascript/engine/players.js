'use strict';
// Puts a new player into the world, after checking that its spawn can stand there.
const fs = require('fs');
const path = require('path');

/** @typedef {InstanceType<typeof import('./world').World>} World */
/** @typedef {Record<string, string | { binary: string }>} Modules */
/**
 * @typedef {object} Entry A player as a game or a scenario asks for it.
 * @property {string} name
 * @property {string} [folder] its code, unless `modules` is given
 * @property {Modules} [modules]
 * @property {string} [room]
 * @property {import('./stock').Tile} [at]
 * @property {number} [cpu]
 * @property {number} [gcl]
 */

const FULL_BUCKET = 10_000;

/** A fault in what the player asked for, which needs no stack trace. */
class Refusal extends Error {}

/** @param {string} folder */
function readModules(folder) {
  /** @type {Modules} */
  const modules = {};
  for (const file of fs.readdirSync(folder)) {
    const { name, ext } = path.parse(file);
    if (ext === '.js') modules[name] = fs.readFileSync(path.join(folder, file), 'utf8');
    if (ext === '.wasm') modules[name] = { binary: fs.readFileSync(path.join(folder, file), 'base64') };
  }
  if (!modules.main) throw new Refusal(`${folder} holds no main.js`);
  return modules;
}

/**
 * The free two-source room that is farthest from every owned one.
 * @param {World} world
 * @returns {string}
 */
function lonelyRoom(world) {
  const { roomNameToXY } = require('@screeps/engine/dist/utils');
  const controllers = world.objects.select({ type: 'controller' });
  const owned = controllers.filter(({ user }) => user).map(({ room }) => roomNameToXY(room));
  /** @param {string} room */
  const solitude = room => {
    const [x, y] = roomNameToXY(room);
    return Math.min(Number.MAX_SAFE_INTEGER, ...owned.map(other => Math.hypot(other[0] - x, other[1] - y)));
  };
  return controllers
    .filter(({ user, room }) => !user && world.objects.select({ room, type: 'source' }).length === 2)
    .map(({ room }) => room)
    .sort((a, b) => solitude(b) - solitude(a))[0];
}

/**
 * @param {World} world
 * @param {string} room
 * @param {import('./stock').Tile} [at]
 */
function spawnTile(world, room, at) {
  const isCopy = world.collections.users.select({ 'seat.name': 'player' }).length > 0;
  const extent = isCopy ? 'a copy holds only the rooms --around your own' : 'it runs from W0N0 to W10N10';
  if (!room) throw new Refusal('no room with two sources is free: name one, as in FOLDER@ROOM');
  if (!world.terrain(room)) throw new Refusal(`the world has no room ${room}: ${extent}`);
  const controller = world.controller(room);
  if (!controller) throw new Refusal(`${room} has no controller: choose a room outside the highways and the centre`);
  if (controller.user) throw new Refusal(`${room} already has an owner: choose another room`);
  const open = world.openSpot(room);
  if (!at) return open;
  const { x, y } = at;
  const obstacle = (Math.min(x, y) < 1 || Math.max(x, y) > 48 ? 'room edge' : world.isWall(room, x, y) && 'wall')
    || world.objects.select({ room, x, y })[0]?.type;
  if (obstacle) throw new Refusal(`a spawn cannot stand on the ${obstacle} at ${x},${y} in ${room}: try ${open?.x},${open?.y}`);
  return at;
}

/**
 * Makes an account with a fresh spawn, as the server's own sign-up does.
 * @param {World} world
 * @param {Entry} entry
 */
function settle(world, { name, room = lonelyRoom(world), at, gcl = 1 }) {
  const { C } = world;
  const tile = spawnTile(world, room, at);
  const user = world.collections.users.add({
    username: name, usernameLower: name.toLowerCase(), active: 10000, money: 0, rooms: [room],
    cpuAvailable: FULL_BUCKET, gcl: Math.ceil(C.GCL_MULTIPLY * (gcl - 1) ** C.GCL_POW),
  });
  world.env[`memory:${user._id}`] = '{}';
  world.objects.add({
    type: 'spawn', room, ...tile, name: 'Spawn1', user: user._id, spawning: null,
    store: { energy: C.SPAWN_ENERGY_START }, storeCapacityResource: { energy: C.SPAWN_ENERGY_CAPACITY },
    hits: C.SPAWN_HITS, hitsMax: C.SPAWN_HITS, notifyWhenAttacked: false,
  });
  Object.assign(world.controller(room), {
    user: user._id, level: 1, progress: 0, downgradeTime: null, safeMode: world.time + C.SAFE_MODE_DURATION,
  });
  world.driver.activateRoom(room);
  return user;
}

module.exports = { FULL_BUCKET, Refusal, readModules, settle };
