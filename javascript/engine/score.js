'use strict';
// What a game reports of one player. Every figure comes from the engine; only `swarms`, `ledgers` and crashes come from the bot.
const _ = require('lodash');

/** Creeps and dropped energy are counted once in this many ticks. */
const SAMPLE_TICKS = 10;
const HEADLINE_LENGTH = 160;

/** @param {number} value */
const round = (value, digits = 3) => Number(value.toFixed(digits));

class Score {
  /**
   * @param {InstanceType<typeof import('./world').World>} world
   * @param {import('./world').Player} player
   */
  constructor(world, player) {
    this.world = world;
    this.player = player;
    this.start = world.time;
    this.startPoints = player.user.gcl;
    /** @type {number[]} */
    this.cpu = [];
    this.intentCpu = 0;
    this.creepTicks = 0;
    this.creeps = 0;
    this.decayed = 0;
    this.minBucket = player.user.cpuAvailable;
    /** @type {Record<number, number>} */
    this.rclAt = {};
    /** @type {Record<string, number>} */
    this.errors = {};
    /** @type {object[]} */
    this.checkpoints = [];
    this.cpuAtCheckpoint = 0;
  }

  /** @param {string} type */
  owned(type) { return this.world.objects.select({ user: this.player.id, type }); }

  /** @param {number} every ticks between checkpoints */
  record(every) {
    const { world, player } = this;
    const { usedCleanTime, intentsCpu = 0 } = player.last;
    const elapsed = world.time - this.start;
    if (usedCleanTime !== undefined) this.cpu.push(usedCleanTime + intentsCpu);
    this.intentCpu += intentsCpu;
    if (elapsed % SAMPLE_TICKS === 1) {
      this.creeps = this.owned('creep').length;
      const losses = world.objects.select({ type: 'energy' }).map(pile => Math.ceil((pile.energy || 0) / world.C.ENERGY_DECAY));
      this.decayed += SAMPLE_TICKS * _.sum(losses);
    }
    this.creepTicks += this.creeps;
    this.minBucket = Math.min(this.minBucket, player.user.cpuAvailable);
    const error = player.last.error ?? this.caughtCrash();
    if (error) {
      const headline = String(error).split('\n')[0].slice(0, HEADLINE_LENGTH);
      this.errors[headline] = (this.errors[headline] || 0) + 1;
    }
    const home = world.controller(player.home);
    if (home.user === player.id) this.rclAt[home.level] ??= elapsed;
    if (elapsed % every === 0) {
      this.checkpoints.push(this.standing());
      this.cpuAtCheckpoint = this.cpu.length;
    }
  }

  /** The loader catches crashes to keep the console alive, so the engine never hears of them. */
  caughtCrash() {
    if (!/"state":"(crashed|unsupported)"/.test(this.world.memory(this.player))) return undefined;
    /** @type {{ message: string }[]} */
    const log = this.player.last.console?.log ?? [];
    const panic = log.find(({ message }) => message.includes('panicked'))?.message.replaceAll('\n', ' ');
    return panic ?? this.memory()?.formicary?.loader?.problem;
  }

  memory() {
    try {
      return JSON.parse(this.world.memory(this.player));
    } catch {
      return undefined;
    }
  }

  /** Where the player stands now, with its mean CPU since the last checkpoint. */
  standing() {
    const recent = this.cpu.slice(this.cpuAtCheckpoint);
    return {
      tick: this.world.time - this.start, rcl: this.levels(), controlPoints: this.points(),
      harvested: this.player.totals.energyHarvested || 0, creeps: this.creeps,
      cpu: round(_.sum(recent) / (recent.length || 1)),
    };
  }

  levels() { return Object.fromEntries(this.owned('controller').map(({ room, level }) => [room, level])); }

  points() { return this.player.user.gcl - this.startPoints; }

  report() {
    const { world, player } = this;
    const total = _.sum(this.cpu);
    const logic = total - this.intentCpu;
    const ticks = this.cpu.length || 1;
    const sorted = Float64Array.from(this.cpu).sort();
    const harvested = player.totals.energyHarvested || 0;
    const scented = Object.entries(this.memory()?.rooms ?? {}).filter(([, room]) => room?.swarm);
    return {
      player: player.name, home: player.home, ticks: world.time - this.start,
      rclAt: this.rclAt, rcl: this.levels(), controlPoints: this.points(), totals: player.totals,
      cpu: {
        mean: round(total / ticks), logic: round(logic / ticks), intents: round(this.intentCpu / ticks),
        p99: round(sorted[Math.floor(ticks * 0.99)] ?? 0), max: round(sorted.at(-1) ?? 0), minBucket: this.minBucket,
        logicPerCreep: round(logic / (this.creepTicks || 1), 4),
        controlPointsPerCpu: round(this.points() / (total || 1)), harvestedPerCpu: round(harvested / (total || 1)),
      },
      energyDecayed: this.decayed,
      meanCreeps: round(this.creepTicks / ticks, 1), memoryBytes: world.memory(player).length,
      structures: _.countBy(world.objects.select({ room: player.home, hits: { $gt: 0 } }), 'type'),
      errors: this.errors, checkpoints: this.checkpoints,
      swarms: Object.fromEntries(scented.map(([name, room]) => [name, room.swarm])),
      ledgers: _.pick(_.mapValues(this.memory()?.stats?.rooms, 'ledger'), Boolean),
      segments: world.env[`memorySegments:${player.id}`] ?? {},
    };
  }
}

module.exports = { Score };
