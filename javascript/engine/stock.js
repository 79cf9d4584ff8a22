'use strict';
// The 11x11 world that ships with the server. Run as a program, it prints that world's rooms.
const _ = require('lodash');

/** @typedef {{ x: number, y: number }} Tile */

/**
 * The stock world without its four sample players.
 * @returns {import('./store').Snapshot}
 */
function stockWorld() {
  /** @type {{ collections: { name: string, data: object[] }[] }} */
  const stock = require('@screeps/launcher/init_dist/db.json');
  /** @type {Record<string, import('./store').Doc[]>} */
  const collections = {};
  for (const { name, data } of stock.collections) collections[name] = data.map(doc => _.omit(doc, 'meta', '$loki'));
  const env = _.pick(collections.env[0].data, 'gameTime', 'accessibleRooms', 'terrainData');
  collections.users = collections.users.filter(user => !user.bot);
  collections['users.code'] = [];
  collections.rooms.forEach(room => delete room.active);
  collections['rooms.objects'] = collections['rooms.objects']
    .filter(object => object.type !== 'spawn')
    .map(object => (object.user ? { ..._.pick(object, '_id', 'room', 'type', 'x', 'y'), level: 0 } : object));
  return { collections, env };
}

/** @type {(terrain: string, x: number, y: number) => boolean} */
const isWall = (terrain, x, y) => (Number(terrain[y * 50 + x]) & 1) === 1;

/**
 * The most open tile of a room; among equals, the nearest to its sources and controller.
 * @param {string} terrain
 * @param {import('./store').Doc[]} objects everything in the room
 * @returns {Tile | undefined}
 */
function openSpot(terrain, objects) {
  const marks = objects.filter(({ type }) => type === 'source' || type === 'controller');
  /** @param {Tile} tile */
  const ranges = ({ x, y }) => marks.map(mark => Math.max(Math.abs(mark.x - x), Math.abs(mark.y - y)));
  /** @type {(tile: Tile, radius: number) => boolean} */
  const clear = ({ x, y }, radius) => {
    if (Math.min(x, y) - radius < 2 || Math.max(x, y) + radius > 47) return false;
    for (let dx = -radius; dx <= radius; dx++) {
      for (let dy = -radius; dy <= radius; dy++) if (isWall(terrain, x + dx, y + dy)) return false;
    }
    return true;
  };
  const tiles = Array.from({ length: 2500 }, (_unused, i) => ({ x: i % 50, y: Math.floor(i / 50) }))
    .filter(tile => ranges(tile).every(range => range > 3));
  for (let radius = 4; radius >= 0; radius--) {
    const open = tiles.filter(tile => clear(tile, radius));
    if (open.length) return _.min(open, (/** @type {Tile} */ tile) => _.sum(ranges(tile)));
  }
  return undefined;
}

function describeRooms() {
  const { collections } = stockWorld();
  return collections['rooms.terrain'].map(({ room, terrain }) => {
    const objects = collections['rooms.objects'].filter(object => object.room === room);
    /** @param {string} type */
    const all = type => objects.filter(object => object.type === type).map(({ x, y }) => ({ x, y }));
    const [controller] = all('controller');
    const spawn = controller && openSpot(terrain, objects);
    return { name: room, terrain, sources: all('source'), controller, mineral: all('mineral')[0], spawn };
  });
}

if (require.main === module) console.log(JSON.stringify(describeRooms()));

module.exports = { stockWorld, isWall, openSpot };
