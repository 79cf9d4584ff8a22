'use strict';
// Makes a world of what the host tool read from a server.
const zlib = require('zlib');
const _ = require('lodash');
const common = require('@screeps/common');
const { FULL_BUCKET } = require('./players');
const saves = require('./saves');
const { stockWorld } = require('./stock');

/** @typedef {import('./store').Doc} Doc */
/**
 * @typedef {object} Fetched
 * @property {Doc} account
 * @property {string} shard
 * @property {number} time
 * @property {number | null} worldSize
 * @property {Record<string, Doc>} rooms each one's `terrain`, `novice` and `respawnArea`
 * @property {Record<string, Doc>} users
 * @property {string[]} events each a whole room from the websocket, oldest first; a room may come twice
 * @property {Doc[] | null} powerCreeps
 * @property {string} memory
 * @property {Record<string, string>} segments
 * @property {string[]} missing what could not be read, and why
 * @property {string | null} save
 */
/** @typedef {{ room: string, objects: Record<string, Doc>, users?: Record<string, Doc>, flags?: string }} Sighting */

const C = common.configManager.config.common.constants;
const WALKERS = ['creep', 'powerCreep'];
const KNOWN_TYPES = [
  ...Object.keys(C.CONSTRUCTION_COST), ...WALKERS, 'constructionSite', 'controller', 'deposit', 'energy', 'invaderCore',
  'keeperLair', 'mineral', 'nuke', 'portal', 'powerBank', 'ruin', 'source', 'tombstone',
];
const NPCS = ['2', '3'];
const SOLID_ROCK = '1'.repeat(2500);
/** The path finder's rooms end at 127. */
const BEYOND_THE_RIM = /128/;
/** The engine counts thousandths of a credit. */
const MONEY_PER_CREDIT = 1000;

/** @type {(count: number, thing: string) => string} */
const counted = (count, thing) => `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

/** @type {(event: string) => Sighting} */
function sighting(event) {
  const [channel, data] = JSON.parse(event);
  return { ...data, room: channel.split(/[:/]/).at(-1) };
}

/**
 * Each room as it was last seen. Rooms were read one by one, so a creep is kept once, wherever it was last seen.
 * @param {Sighting[]} sightings
 * @param {number} time
 * @returns {Doc[]}
 */
function lastSeen(sightings, time) {
  /** @param {Sighting} seen */
  const objects = seen => Object.entries(seen.objects ?? {})
    .filter(([, object]) => object)
    .map(([_id, object]) => ({ ..._.omit(object, 'meta', '$loki', 'interRoom'), _id, room: seen.room }));
  const still = Object.values(_.indexBy(sightings, 'room')).flatMap(objects).filter(({ type }) => !WALKERS.includes(type));
  const dead = new Set(still.map(({ creepId, powerCreepId }) => creepId ?? powerCreepId));
  /** @type {Doc[]} */
  const walkers = Object.values(_.indexBy(sightings.flatMap(objects).filter(({ type }) => WALKERS.includes(type)), '_id'));
  return [...still, ...walkers.filter(({ _id, ageTime }) => !dead.has(_id) && !(ageTime && ageTime <= time))];
}

/**
 * The objects that the engine can play here.
 * @param {Doc[]} objects
 * @param {Fetched} fetched
 */
function playable(objects, { rooms, missing }) {
  /** @param {Doc} object */
  const leadsOut = ({ type, destination }) => type === 'portal' && (destination?.shard || !rooms[destination?.room]);
  /** @param {Doc} object */
  const isStrange = ({ type }) => !KNOWN_TYPES.includes(type);
  const portals = objects.filter(leadsOut).length;
  if (portals) missing.push(`${counted(portals, 'portal')} to beyond the copy`);
  const strange = _.uniq(objects.filter(isStrange).map(({ type }) => type));
  if (strange.length) missing.push(`objects that the engine does not have: ${strange.join(', ')}`);
  return objects.filter(object => !leadsOut(object) && !isStrange(object));
}

/**
 * @param {Fetched} fetched
 * @param {Doc[]} objects
 */
function roomDocs({ rooms, worldSize }, objects) {
  const depositType = objects.find(({ type }) => type === 'deposit')?.depositType ?? C.RESOURCE_SILICON;
  /** @type {Doc[]} */
  const docs = Object.entries(rooms).map(([_id, { novice, respawnArea }]) => ({
    _id, status: 'normal', novice, respawnArea, ...(/0[NS]|0$/.test(_id) && { bus: true, depositType }),
  }));
  // The engine measures the world by its rooms, and terminals send round its rim. A closed room gives it its real width.
  if (worldSize && worldSize > common.calcWorldSize(docs)) {
    const east = Math.max(0, ...docs.map(({ _id }) => common.roomNameToXY(_id)[0]));
    docs.push({ _id: common.getRoomNameFromXY(east + 1 - worldSize, 0), status: 'out of borders' });
  }
  return docs;
}

/**
 * The path finder throws if it looks into a room without terrain, so the copy is set in rock, as closed rooms are.
 * @param {Doc[]} terrains
 */
function terrainData(terrains) {
  const rock = terrains.flatMap(({ room }) => {
    const [x, y] = common.roomNameToXY(room);
    return [x - 1, x, x + 1].flatMap(column => [y - 1, y, y + 1].map(row => common.getRoomNameFromXY(column, row)));
  }).filter(room => !BEYOND_THE_RIM.test(room));
  const all = _.uniq([...terrains, ...rock.map(room => ({ room, terrain: SOLID_ROCK }))], 'room');
  return zlib.deflateSync(JSON.stringify(all)).toString('base64');
}

/**
 * The player's account. Its `seat` says who plays it under which name, and with what CPU unless the game gives another.
 * @param {Fetched} fetched
 * @param {Doc[]} objects
 * @returns {Doc}
 */
function playerDoc({ account, shard, missing }, objects) {
  const { _id, gcl, power, powerExperimentations, money, cpu, cpuShard } = account;
  const username = account.username ?? 'player';
  const limit = (cpuShard ? cpuShard[shard] : cpu) || undefined;
  if (!limit) missing.push('your CPU limit, which is 0 there: --cpu gives one');
  const controllers = objects.filter(({ type, user }) => type === 'controller' && user === _id);
  return {
    _id, username, usernameLower: username.toLowerCase(), active: 10000, seat: { name: 'player', cpu: limit },
    cpuAvailable: FULL_BUCKET, gcl: gcl ?? 0, power: power ?? 0, powerExperimentations,
    money: Math.round((money ?? 0) * MONEY_PER_CREDIT),
    rooms: controllers.toSorted((a, b) => b.level - a.level).map(({ room }) => room),
  };
}

/**
 * Everyone else whom an object names, by name alone: a private server sends their whole accounts.
 * @param {Fetched} fetched
 * @param {Sighting[]} sightings
 * @param {Doc[]} objects
 */
function otherDocs({ account, users }, sightings, objects) {
  const known = Object.assign({}, users, ...sightings.map(seen => seen.users));
  const ids = objects.flatMap(object => [object, object.reservation, object.sign, object.structure].map(it => it?.user));
  return [...new Set(ids)].filter(id => id && id !== account._id && !NPCS.includes(id)).map(_id => {
    const username = String(known[_id]?.username ?? _id);
    return { _id, username, usernameLower: username.toLowerCase(), active: 0, cpu: 0, gcl: 0 };
  });
}

/**
 * The player's power creeps that are in the copy, or are free to be spawned in it.
 * @param {Fetched} fetched
 * @param {Doc[]} objects
 */
function powerCreepDocs({ account, powerCreeps, missing }, objects) {
  const here = _.indexBy(objects.filter(({ type, user }) => type === 'powerCreep' && user === account._id), '_id');
  /** @type {Doc[]} */
  const all = _.uniq([...Object.values(here), ...(powerCreeps ?? [])], '_id');
  const away = all.filter(({ _id, shard, room }) => !here[_id] && (shard || room));
  if (away.length) missing.push(`power creeps beyond the copy: ${away.map(({ name }) => name).join(', ')}`);
  return all.filter(creep => !away.includes(creep))
    .map(creep => _.omit(creep, 'meta', '$loki', 'type', 'room', 'x', 'y', 'hits', 'ageTime', 'actionLog'));
}

/**
 * Saves the world if that was asked for, and says what it holds and lacks.
 * @param {Fetched} fetched
 * @param {(text: string) => void} say
 * @returns {import('./store').Snapshot}
 */
function copyWorld(fetched, say) {
  const { time, rooms, memory, segments, missing } = fetched;
  const sightings = fetched.events.map(sighting);
  const objects = playable(lastSeen(sightings, time), fetched);
  const player = playerDoc(fetched, objects);
  const others = otherDocs(fetched, sightings, objects);
  const terrains = Object.entries(rooms).map(([room, { terrain }]) => ({ room, terrain }));
  const names = Object.keys(rooms);
  const snapshot = {
    collections: {
      rooms: roomDocs(fetched, objects),
      'rooms.terrain': terrains,
      'rooms.objects': objects,
      'rooms.flags': Object.values(_.indexBy(sightings, 'room')).filter(({ flags }) => flags)
        .map(({ room, flags }) => ({ room, user: player._id, data: flags })),
      users: [...stockWorld().collections.users.filter(({ _id }) => NPCS.includes(_id)), ...others, player],
      'users.power_creeps': powerCreepDocs(fetched, objects),
    },
    env: {
      gameTime: time, accessibleRooms: JSON.stringify(names), activeRooms: names, terrainData: terrainData(terrains),
      [`memory:${player._id}`]: memory, [`memorySegments:${player._id}`]: segments,
    },
  };
  if (fetched.save) saves.save(fetched.save, snapshot);

  const creeps = objects.filter(({ type, user }) => type === 'creep' && user === player._id).length;
  say(`Copied ${counted(names.length, 'room')} at tick ${time}: your ${player.rooms.join(', ')}, with `
    + `${counted(creeps, 'creep')} and ${counted(Object.keys(segments).length, 'segment')}.`);
  const idle = others.filter(({ _id }) => objects.some(({ user, hits }) => user === _id && hits));
  if (idle.length) missing.push(`the code of ${idle.map(({ username }) => username).join(', ')}: their creeps and towers do nothing`);
  missing.push('the market and your orders, and your bucket, which starts full');
  say(['Not copied:', ...missing].join('\n  - '));
  if (fetched.save) say(`Saved the copy, unplayed, as ${fetched.save}`);
  return snapshot;
}

module.exports = { copyWorld };
