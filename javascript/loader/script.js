'use strict';
// Runs the player's own module after the bot has played, so that nothing it does can cost the colony its tick.

/** The host tool puts this before the name of each of the player's modules, so that none can hide one of ours. */
const PREFIX = 'own_';
/** With less in the bucket, a script waits unless it is known to take under a tenth of the limit. */
const LEAST_BUCKET = 2000;
const MEAN_TICKS = 20;
const FIRST_REST = 20;
const LONGEST_REST = 1000;

/** @type {((colony: import('../example/colony').Colony) => void) | undefined} */
let loop;
/** @type {number | undefined} */
let cpu;
let errors = 0;
/** @type {string | undefined} */
let problem;
let rest = FIRST_REST;
let restsUntil = 0;
/** Still true on the next tick if this one is cut off. */
let running = false;

/**
 * The `require` that the player's modules get.
 * @param {string[]} names
 */
const requirer = names => (/** @type {string} */ name) => {
  const bare = name.replace(/^\.\//, '').replace(/\.js$/, '');
  return require(names.includes(bare) ? PREFIX + bare : name);
};

/**
 * @param {string} cause
 * @param {(text: string) => void} say
 */
function fail(cause, say) {
  errors++;
  problem = cause.split('\n')[0];
  if (Number.isInteger(Math.log2(errors))) say(`Your script failed (${errors} since the last reset): ${cause}`);
}

/** @param {string} room */
function scents(room) {
  const { swarm } = (Memory.rooms || {})[room] || {};
  return Object.assign({}, swarm && swarm.pheromones);
}

function load() {
  // A `require` that failed leaves a mark that would hide the cause from every later one.
  Object.keys(require.cache).filter(name => name.startsWith(PREFIX)).forEach(name => delete require.cache[name]);
  const exported = require(`${PREFIX}main`);
  if (typeof exported.loop !== 'function') throw new Error('it must export a function named loop');
  return exported.loop;
}

/**
 * @param {(name: string, values: unknown[]) => string} command
 * @param {(text: string) => void} say
 * @returns {[cpu: number, errors: number, problem: string | undefined]}
 */
function run(command, say) {
  if (running) {
    fail(`it ran out of CPU, and rests for ${rest} ticks`, say);
    [running, cpu, restsUntil, rest] = [false, undefined, Game.time + rest, Math.min(2 * rest, LONGEST_REST)];
  }
  const isAffordable = Game.cpu.bucket >= LEAST_BUCKET || (cpu !== undefined && cpu < Game.cpu.limit / 10);
  if (isAffordable && Game.time >= restsUntil) {
    const before = Game.cpu.getUsed();
    running = true;
    try {
      /** @type {import('../example/colony').Colony} */
      const colony = {
        scents,
        lay: (room, signal, amount) => command('deposit', [room, signal, amount]),
        command: (name, ...values) => command(name, values),
      };
      (loop = loop || load())(colony);
    } catch (error) {
      fail(error instanceof Error ? error.stack || error.message : `it threw a ${typeof error}`, say);
      if (!loop) restsUntil = Game.time + FIRST_REST;
    }
    running = false;
    const used = Game.cpu.getUsed() - before;
    cpu = cpu === undefined ? used : cpu + (used - cpu) / MEAN_TICKS;
  }
  return [cpu || 0, errors, problem];
}

module.exports = { requirer, run };
