'use strict';
// With FORMICARY_STEADY_CPU=1, logic is charged by rule and not by the clock, so a game is the same on a busy machine.

/** What a tick's logic is charged: this much, and this share of its intents. */
const BASE_CPU = 0.4;
const SHARE_OF_INTENTS = 0.4;
const FULL_BUCKET = 10_000;
/** The engine cuts a script off by the clock, and a busy machine can stretch a reset past its 500 ms. */
const LONGEST_TICK_MS = 2500;
/** For games that are compared, where one tick cut off would decide the result. */
const UNHURRIED_TICK_MS = 10_000;

/** A bot may fill the fraction of a CPU that is paid for anyway, so that fraction is fixed too. */
const STEADY_CLOCK = `
;{
  const { loop } = module.exports;
  if (loop) module.exports.loop = () => {
    const { getUsed } = Game.cpu;
    Game.cpu.getUsed = () => Math.floor(getUsed()) + 0.5;
    loop();
  };
}`;

const on = process.env.FORMICARY_STEADY_CPU === '1';

/** @type {(modules: import('./players').Modules) => import('./players').Modules} */
const clocked = modules =>
  (on && typeof modules.main === 'string' && !modules.main.includes(STEADY_CLOCK) ? { ...modules, main: modules.main + STEADY_CLOCK } : modules);

/**
 * Replaces the driver's charge for the player's last run.
 * @param {import('./world').Player} player
 * @param {number} bucket what it held before the run
 */
function recharge({ user, last }, bucket) {
  if (!on || last.usedCleanTime === undefined) return;
  const charge = Math.ceil(BASE_CPU + (1 + SHARE_OF_INTENTS) * (last.intentsCpu ?? 0));
  user.cpuAvailable = Math.min(FULL_BUCKET, bucket + user.cpu - charge);
}

/** @type {(world: import('./stage').World, unhurried?: boolean) => void} */
function allowTime({ driver }, unhurried) {
  if (on || unhurried) driver.config.cpuMaxPerTick = unhurried ? UNHURRIED_TICK_MS : LONGEST_TICK_MS;
}

module.exports = { allowTime, clocked, recharge };
