'use strict';
// A nest's ledger must agree with the engine's own books, and leave under 1% unexplained.
const { script, until } = require('./fortress');

module.exports = script(function* ({ world, player, checks, figures }) {
  yield* until(Number(process.env.TICKS));
  const { ledger } = JSON.parse(world.memory(player)).stats.rooms[player.home];
  const { energyHarvested, energyControl } = player.totals;
  const ticks = Number(process.env.TICKS);
  Object.assign(figures, { ledger, harvested: energyHarvested / ticks, upgrading: energyControl / ticks });
  const near = (a, b) => Math.abs(a - b) < 0.02 * ledger.harvested;
  checks.harvest = near(ledger.harvested, figures.harvested);
  checks.upgrading = near(ledger.upgrading, figures.upgrading);
  checks.sums = Math.abs(ledger.unexplained ?? 0) < 0.01 * ledger.harvested;
});
