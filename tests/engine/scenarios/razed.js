'use strict';
// A nest loses its spawn and every ant. Its neighbour sends builders, and the spawn goes up again.
const { annex, hasten, inRoom, raise, script, until } = require('./fortress');

const RAZED = 'W7N4';

module.exports = script(async function* ({ world, player, checks, figures }) {
  annex(world, player, RAZED);
  yield* raise(world, player, { [player.home]: 5, [RAZED]: 4 }, { energy: 60_000, ramparts: 150_000 });
  inRoom(world, player, RAZED, { $in: ['spawn', 'tower', 'storage'] }).forEach(it => world.objects.drop(it));
  world.objects
    .select({ user: player.id, type: 'creep' })
    .filter(({ name }) => name.split('_')[1] === RAZED)
    .forEach(it => world.objects.drop(it));
  const site = () =>
    inRoom(world, player, RAZED, 'constructionSite').find(({ structureType }) => structureType === 'spawn');
  figures.begun = yield* hasten(world, player, 900, () => site()?.progress > 500);
  checks.isBegun = figures.begun !== null;
  site().progress = site().progressTotal - 200;
  checks.isFinished = (yield* until(300, () => inRoom(world, player, RAZED, 'spawn').length === 1)) !== null;
});
