'use strict';
// Scenarios written as generators that yield once for each tick, and steps that grow a nest in a hundred ticks.
const { owned, finishSites, setLevel, fund, hurry } = require('./stage');

/** @typedef {import('./stage').World} World */
/** @typedef {import('./world').Player} Player */

/** The nest is whole once it has placed no site for this long. */
const SETTLED_TICKS = 12;

/**
 * Steps that build each room of `levels` as the bot plans it, and leave it staffed, out of safe mode and full.
 * @param {World} world
 * @param {Player} player
 * @param {Record<string, number>} levels
 */
async function* raise(world, player, levels, { energy = 300_000, ramparts = 1_000_000 } = {}) {
  for (const [room, level] of Object.entries(levels)) {
    setLevel(world, world.controller(room), level);
    Object.assign(world.controller(room), { safeMode: null, safeModeAvailable: 1 });
  }
  /** @type {(room: string, ...types: string[]) => number} */
  const count = (room, ...types) => world.objects.select({ user: player.id, room, type: { $in: types } }).length;
  // The ramparts over these come before the wall, which may be short.
  const isWalled = (/** @type {string} */ room) => count(room, 'rampart') > count(room, 'spawn', 'tower', 'storage', 'terminal');
  const built = () => Object.keys(levels).every(room => count(room, 'extension') > 0 && (levels[room] < 3 || isWalled(room)));
  for (let quiet = 0; quiet < SETTLED_TICKS || !built(); yield) {
    quiet = owned(world, player, 'constructionSite').length > 0 ? 0 : quiet + 1;
    await finishSites(world, player);
    fund(world, player, energy);
    hurry(world, player);
    for (const rampart of owned(world, player, 'rampart')) rampart.hits = Math.min(rampart.hitsMax, ramparts);
  }
}

/**
 * Steps until `done` holds, for at most `ticks`. Gives the ticks that it took, or `null`.
 * @param {number} ticks
 * @param {(tick: number) => unknown} done
 */
function* until(ticks, done = () => false) {
  for (let tick = 0; tick <= ticks; tick++, yield) if (done(tick)) return tick;
  return null;
}

/**
 * As `until`, but eggs hatch at once and spawns are always full.
 * @type {(world: World, player: Player, ticks: number, done?: () => unknown) => ReturnType<typeof until>}
 */
const hasten = (world, player, ticks, done) => until(ticks, () => {
  fund(world, player, 0);
  hurry(world, player);
  return done?.();
});

/**
 * @typedef {object} Scene
 * @property {World} world
 * @property {Player} player
 * @property {Player[]} rivals
 * @property {Record<string, unknown>} checks
 * @property {Record<string, unknown>} figures
 */

/**
 * A scenario from a generator that yields once for each tick. It passes if the generator ends and every entry that it
 * has put in `checks` is true. Whatever it puts in `figures` is reported.
 * @param {(scene: Scene) => AsyncGenerator | Generator} steps
 * @returns {import('./drive').Scenario}
 */
function script(steps) {
  const [checks, figures] = [{}, {}];
  /** @type {AsyncGenerator | Generator} */
  let running;
  let ended = false;
  return {
    async setup(world, player, ...rivals) {
      running = steps({ world, player, rivals, checks, figures });
      await running.next();
    },
    async tick() {
      ended = Boolean((await running.next()).done);
      return ended ? 'stop' : undefined;
    },
    result: () => ({ passed: ended && Object.values(checks).every(check => check === true), ended, checks, figures }),
  };
}

module.exports = { raise, until, hasten, script };
