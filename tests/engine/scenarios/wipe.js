'use strict';
// Every ant of a level 4 nest dies, with 300 energy left. Small ants restart the economy, and remote mining pays again.
const { owned, finishSites } = require('engine/stage');
const { raise, script, until } = require('./fortress');

module.exports = script(async function* ({ world, player, checks, figures }) {
  yield* raise(world, player, { [player.home]: 4 }, { energy: 0, ramparts: 50_000 });
  owned(world, player, 'creep').forEach(creep => world.objects.drop(creep));
  world.objects.select({ type: { $in: ['energy', 'tombstone'] } }).forEach(spill => world.objects.drop(spill));
  [...owned(world, player, { $in: ['extension', 'storage'] }), ...world.objects.select({ type: 'container' })].forEach(
    it => (it.store.energy = 0),
  );
  Object.assign(owned(world, player, 'spawn')[0], { spawning: null, store: { energy: 300 } });
  const laid = new Set();
  yield* until(200, () => owned(world, player, 'creep').forEach(({ name }) => laid.add(name)) || laid.size >= 2);
  figures.first = [...laid].map(name => name.split('_')[0]);
  checks.workersComeFirst = figures.first.toSorted().join() === 'hauler,miner';

  // The remotes are given their containers and roads. Energy is then lost where it decays or spills with the dead.
  for (let tick = 0; tick < 1300; tick++, yield) if (tick % 10 === 0) await finishSites(world, player);
  owned(world, player, 'storage')[0].store.energy = 0;
  const inField = () => world.objects.select({ type: { $in: ['energy', 'container', 'creep', 'tombstone'] } });
  const held = () =>
    [...inField(), ...owned(world, player, { $in: ['spawn', 'extension', 'storage', 'tower'] })].reduce(
      (sum, it) => sum + (it.store?.energy ?? it.energy ?? 0),
      0,
    );
  const used = () =>
    ['energyControl', 'energyConstruction', 'energyCreeps'].reduce(
      (sum, name) => sum + (player.totals[name] ?? 0),
      held(),
    );
  const [mined, before] = [player.totals.energyHarvested, used()];
  yield* until(700);
  figures.minedPerTick = (player.totals.energyHarvested - mined) / 700;
  figures.shareUsed = (used() - before) / (player.totals.energyHarvested - mined);
  checks.remotesAreMined = figures.minedPerTick > 22;
  checks.nineTenthsAreUsed = figures.shareUsed >= 0.9;
});
