'use strict';
// The official engine and driver, unmodified, stepped tick by tick in this process.
process.env.DRIVER_MODULE = '@screeps/driver';
const q = require('q');
const _ = require('lodash');
const common = require('@screeps/common');
const { shareCode } = require('./code');
const { readModules, settle } = require('./players');
const steady = require('./steady');
const stock = require('./stock');
const store = require('./store');

/** @typedef {import('./store').Doc} Doc */
/**
 * @typedef {object} Player
 * @property {string} id
 * @property {string} name
 * @property {string} home its first room
 * @property {Doc} user its stored account, with `cpu` and `cpuAvailable`
 * @property {Record<string, number>} totals the engine's statistics, such as `energyHarvested`
 * @property {Doc} last the driver's account of its last run: `console`, `error`, `visual`, `usedCleanTime`
 */

const NPC_JOBS = [
  'genInvaders', 'genPowerBanks', 'genDeposits', 'genStrongholds', 'expandStrongholds', 'recreateNpcOrders',
  'calcMarketStats',
];
/** A live server allows 5 seconds, which a busy machine can spend without running the script at all. */
const HUNG_SCRIPT_MS = 60_000;

class World {
  /** @param {{ snapshot?: import('./store').Snapshot, npc?: boolean }} options */
  static async open({ snapshot = stock.stockWorld(), npc = false }) {
    const world = new World(snapshot, npc);
    const { driver } = world;
    driver.config.mainLoopResetInterval = HUNG_SCRIPT_MS;
    driver.history.saveTick = driver.history.upload = driver.mapViewSave = () => q();
    driver.getRoomStatsUpdater = () => ({ inc: world.count.bind(world) });
    await driver.connect('runner');
    await driver.updateRoomStatusData();
    await world.startProcessor();
    require('@screeps/backend/lib/cronjobs');
    return world;
  }

  /**
   * @param {import('./store').Snapshot} snapshot
   * @param {boolean} npc
   */
  constructor(snapshot, npc) {
    const { collections, env } = store.install(common, snapshot);
    shareCode(common.storage.db['users.code'], collections['users.code']);
    common.configManager.load = () => {};
    this.collections = collections;
    this.objects = collections['rooms.objects'];
    this.env = env;
    this.npc = npc;
    this.C = common.configManager.config.common.constants;
    this.driver = require('@screeps/driver');
    /** @type {Player[]} */
    this.players = [];
    this.roomWanted = q.defer();
    this.roomFinished = q.defer();
  }

  // The engine's processor exports nothing: it pulls room names from a queue, so it gets this one.
  async startProcessor() {
    const later = setTimeout;
    /** @type {(run: () => void, delay: number, ...args: []) => unknown} */
    const promptly = (run, delay, ...args) => (delay === 0 ? process.nextTick(run) : later(run, delay, ...args));
    Object.assign(global, { setTimeout: promptly });
    this.driver.queue.create = () => ({
      fetch: () => {
        const room = q.defer();
        this.roomWanted.resolve(room);
        return room.promise;
      },
      markDone: () => this.roomFinished.resolve(),
    });
    require('@screeps/engine/dist/processor');
    require('@screeps/driver/lib/path-finder')
      .init(require('@screeps/driver/native/build/Release/native'), await this.driver.getAllTerrainData());
    await this.roomWanted.promise;
  }

  /** @param {string} name */
  async processRoom(name) {
    const room = await this.roomWanted.promise;
    [this.roomWanted, this.roomFinished] = [q.defer(), q.defer()];
    room.resolve(name);
    await this.roomFinished.promise;
  }

  get time() { return Number(this.env.gameTime); }

  /** @type {(stat: string, id: string, amount: number) => void} */
  count(stat, id, amount) {
    const totals = this.players.find(player => player.id === id)?.totals;
    if (totals) totals[stat] = (totals[stat] || 0) + amount;
  }

  /** @type {(room: string) => string} */
  terrain(room) { return this.collections['rooms.terrain'].select({ room })[0]?.terrain; }

  /** @type {(room: string, x: number, y: number) => boolean} */
  isWall(room, x, y) { return stock.isWall(this.terrain(room), x, y); }

  /** @param {string} room */
  openSpot(room) { return stock.openSpot(this.terrain(room), this.objects.select({ room })); }

  /** @param {string} room */
  controller(room) { return this.objects.select({ room, type: 'controller' })[0]; }

  /**
   * Adds a player with a fresh spawn, or takes over the saved player of that name, or the copied one with that seat.
   * @param {import('./players').Entry} entry
   */
  addPlayer(entry) {
    const { users } = this.collections;
    const user = users.select({ 'seat.name': entry.name })[0] ?? users.select({ username: entry.name, seat: null })[0]
      ?? settle(this, entry);
    user.cpu = entry.cpu ?? user.seat?.cpu ?? 100;
    const player = { id: user._id, name: entry.name, user, home: user.rooms?.[0] ?? entry.room, totals: {}, last: {} };
    this.players.push(player);
    this.upload(player, entry.modules ?? entry.folder ?? { main: '' });
    return player;
  }

  /** @type {(player: Player) => import('./players').Modules} */
  modules(player) { return this.collections['users.code'].select({ user: player.id })[0].modules; }

  /**
   * @param {Player} player
   * @param {string | import('./players').Modules} source a folder, or the modules themselves
   */
  upload(player, source) {
    const code = this.collections['users.code'];
    const [old] = code.select({ user: player.id });
    const modules = steady.clocked(typeof source === 'string' ? readModules(source) : source);
    code.drop(old);
    code.add({ user: player.id, modules, activeWorld: true, timestamp: Math.max(Date.now(), (old?.timestamp ?? 0) + 1) });
  }

  /**
   * Queues an expression as if typed in the game console. Its result is in the next tick's `last.console.results`.
   * @type {(player: Player, expression: string) => void}
   */
  type(player, expression) { this.collections['users.console'].add({ user: player.id, expression }); }

  /** @type {(player: Player) => string} */
  memory(player) { return this.env[`memory:${player.id}`]; }

  /** @type {(player: Player, text: string) => void} */
  setMemory(player, text) { this.env[`memory:${player.id}`] = text; }

  /** @param {Player} player */
  resetGlobal(player) { require('@screeps/driver/lib/runtime/user-vm').clear(player.id); }

  /**
   * A part is 'attack' or 'attack:XUH2O'. User '2' is the NPC invader, which the engine steers.
   * @param {{ user?: string, room: string, x: number, y: number, parts: string[] }} creep
   */
  addCreep({ user = '2', room, x, y, parts }) {
    const body = parts.map(part => ({ type: part.split(':')[0], boost: part.split(':')[1], hits: 100 }));
    this.driver.activateRoom(room);
    return this.objects.add({
      type: 'creep', user, room, x, y, body, name: `creep_${this.time}_${x}_${y}`, fatigue: 0, store: {},
      storeCapacity: 0, hits: body.length * 100, hitsMax: body.length * 100, ageTime: this.time + 1500,
    });
  }

  /** @param {Player} player */
  async runScript(player) {
    const { driver } = this;
    const bucket = player.user.cpuAvailable;
    const run = player.user.active === 0 ? {} : await driver.makeRuntime(player.id).catch(_.identity);
    player.last = run;
    steady.recharge(player, bucket);
    if (run.memory) await driver.saveUserMemory(player.id, run.memory).catch((/** @type {unknown} */ error) => (run.error = error));
    if (run.memorySegments) await driver.saveUserMemorySegments(player.id, run.memorySegments);
    if (run.intents) await driver.saveUserIntents(player.id, _.omit(run.intents, 'notify'));
  }

  async tick() {
    for (const player of this.players) await this.runScript(player);
    const rooms = await this.driver.getAllRoomsNames();
    // These jobs skip active rooms, so they run while the list of active rooms is empty.
    if (this.npc && this.time % 300 === 1) await this.runJobs(NPC_JOBS);
    for (const room of rooms) await this.processRoom(room);
    await require('@screeps/engine/dist/processor/global')();
    await this.driver.incrementGameTime();
    if (this.time % 200 === 2) await this.runJobs(['roomsForceUpdate']);
  }

  /** @param {string[]} names */
  async runJobs(names) {
    const utils = require('@screeps/backend/lib/utils');
    // The job for deposits throws in a copy that has no highway.
    const idle = this.collections.rooms.select({ bus: true }).length ? [] : ['genDeposits'];
    for (const name of _.difference(names, idle)) await common.configManager.config.cronjobs[name][1]({ utils });
  }

  /** @returns {import('./store').Snapshot} */
  snapshot() {
    const kept = Object.entries(this.collections).filter(([name]) => name !== 'users.code');
    return { collections: Object.fromEntries(kept.map(([name, all]) => [name, all.select()])), env: this.env };
  }
}

module.exports = { World };
