'use strict';
// The live page's side of a game: it paces the ticks, grants the page's wishes and fetches the bot's frames.
const { setTimeout: sleep } = require('timers/promises');
const _ = require('lodash');
const { land, owned } = require('./stage');

/** @typedef {InstanceType<typeof import('./world').World>} World */
/** @typedef {import('./world').Player} Player */

/** No eye needs frames closer together, and each costs the engine time. */
const FRAME_MS = 60;
const NAP_MS = 20;
/** A real nuke flies for 50,000 ticks, which nobody would stay to watch. */
const NUKE_TICKS = 1000;
/** Around its landing the game slows down, so that the flight of the ants and the blast can be seen. */
const LANDING = { ticksBefore: 20, ticksAfter: 10, ticksPerSecond: 10 };

class Live {
  /** @type {string | null} */
  room = null;
  /** @type {string | null} */
  creep = null;
  /** @type {{ nuke: import('./store').Doc, before?: Record<string, number> }[]} */
  flights = [];
  paused = false;
  ticksPerSecond = Infinity;
  startedAt = 0;
  framedAt = -Infinity;

  /**
   * @param {World} world
   * @param {Player} player
   * @param {(event: string, fields: object) => void} emit
   */
  constructor(world, player, emit) {
    this.world = world;
    this.player = player;
    this.emit = emit;
  }

  /**
   * Waits until the next tick is due. Only the bot can answer a wish, so one that comes in a pause plays a tick.
   * @param {{ stopped: boolean, wishes: any[] }} control
   */
  async beforeTick(control) {
    let wanted = false;
    for (;;) {
      for (const wish of control.wishes.splice(0)) wanted = this.grant(wish) || wanted;
      const wait = this.paused ? NAP_MS : this.startedAt + 1000 / this.pace() - performance.now();
      if (wanted || wait <= 0 || control.stopped) break;
      await sleep(Math.min(wait, NAP_MS));
    }
    this.startedAt = performance.now();
    if (!wanted && this.startedAt - this.framedAt < FRAME_MS) return;
    this.framedAt = this.startedAt;
    const expression = `ants.watch(${JSON.stringify(this.room)}, 0${this.creep === null ? '' : `, ${JSON.stringify(this.creep)}`})`;
    this.world.collections['users.console'].add({ user: this.player.id, expression, hidden: true });
  }

  pace() {
    const landing = this.flights.some(({ nuke }) => this.world.time >= nuke.landTime - LANDING.ticksBefore);
    return Math.min(this.ticksPerSecond, landing ? LANDING.ticksPerSecond : Infinity);
  }

  afterTick() {
    /** @type {{ log?: { message: string }[], results?: string[] }} */
    const { log = [], results = [] } = this.player.last.console ?? {};
    const lines = [...log.map(({ message }) => message), ...results.map(_.unescape), _.unescape(this.player.last.error)];
    lines.filter(Boolean).forEach(line => this.note(line));
    this.followNukes();
    if (this.framedAt !== this.startedAt) return;
    const frame = _.attempt(JSON.parse, this.world.memory(this.player))?.formicary?.frame;
    if (typeof frame === 'string') this.emit('frame', { frame });
  }

  /** Counts what the player has in a room on either side of a landing. */
  followNukes() {
    const { time, objects } = this.world;
    for (const flight of this.flights) {
      const { nuke } = flight;
      const count = () => _.countBy(objects.select({ user: this.player.id, room: nuke.room }).filter(it => it.hits), 'type');
      if (time === nuke.landTime - 1) flight.before = count();
      if (time !== nuke.landTime) continue;
      const after = count();
      const lost = Object.entries(flight.before ?? {}).map(([type, had]) => ({ type, number: had - (after[type] ?? 0) }));
      const words = lost.filter(({ number }) => number > 0).map(({ type, number }) => `${number} ${type}${number > 1 ? 's' : ''}`);
      this.note(`The nuke has landed in ${nuke.room}. Lost: ${words.join(', ') || 'nothing'}.`, time);
    }
    this.flights = this.flights.filter(({ nuke }) => time < nuke.landTime + LANDING.ticksAfter);
  }

  /** @param {string} text */
  note(text, tick = this.world.time - 1) { this.emit('note', { text: `[${tick}] ${text}` }); }

  /**
   * @param {any} wish a `Wish` of the host tool
   * @returns {boolean} whether it needs a tick
   */
  grant({ wish, room, creep, paused, ticksPerSecond, setting, value, expression }) {
    if (wish === 'pace') Object.assign(this, { paused, ticksPerSecond: ticksPerSecond ?? Infinity });
    else if (wish === 'room') Object.assign(this, { room, creep });
    else if (wish === 'tune') this.world.type(this.player, `ants.tune(${JSON.stringify(setting)}, ${JSON.stringify(value)})`);
    else if (wish === 'order') this.world.type(this.player, expression);
    else if (wish === 'reset') this.world.type(this.player, 'ants.undo("all")');
    else if (!this.world.terrain(room)) this.note(`The world has no room ${room}.`);
    else if (wish === 'raid') this.raid(room);
    else if (wish === 'nuke') this.nuke(room);
    return wish !== 'pace';
  }

  /**
   * Invaders that grow with the room's level.
   * @param {string} room
   */
  raid(room) {
    const controller = this.world.controller(room);
    const size = Math.max(1, controller?.level ?? 0);
    const fighter = { tough: size, attack: 2 * size, move: 3 * size };
    /** @type {Record<string, number>[]} */
    const bodies = [fighter, fighter, { ranged_attack: size, move: size }, { heal: size, move: size }];
    const shielded = controller?.safeMode > this.world.time;
    if (shielded) controller.safeMode = null;
    land(this.world, room, bodies);
    this.note(`${bodies.length} invaders enter ${room}${shielded ? ', whose safe mode is lifted' : ''}.`);
  }

  /** @param {string} room */
  nuke(room) {
    const { x, y } = owned(this.world, this.player, 'spawn').find(spawn => spawn.room === room) ?? { x: 25, y: 25 };
    const landTime = this.world.time + NUKE_TICKS;
    this.flights.push({ nuke: this.world.objects.add({ type: 'nuke', room, x, y, landTime, launchRoomName: room }) });
    this.world.driver.activateRoom(room);
    this.note(`A nuke will land in ${room} at ${x},${y} on tick ${landTime}.`);
  }
}

module.exports = { Live };
