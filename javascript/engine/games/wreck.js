'use strict';
// After a quiet spell, a nest with no stock loses a third of its extensions. The sooner they stand again, the better.
const { finishSites, owned } = require('../stage');
const { until } = require('../steps');
const { game } = require('./game');

let standing = 0;

module.exports = game(async function* ({ world, player, between }) {
  for (const { store } of owned(world, player, 'storage')) store.energy = 0;
  // Sites are finished as they come, or the spell would be spent on roads and not be quiet.
  for (const step of until(between(900, 1000))) {
    await finishSites(world, player);
    yield step;
  }
  const lost = between(0, 2);
  owned(world, player, 'extension').filter((_extension, at) => at % 3 === lost).forEach(it => world.objects.drop(it));
  const left = owned(world, player, 'extension').length;
  yield* until(Infinity, () => void (standing += owned(world, player, 'extension').length - left));
}, { unit: 'ticks stood by rebuilt extensions', of: () => standing });
