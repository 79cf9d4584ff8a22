'use strict';
// After a quiet spell, a heap of energy is found at each mine abroad, as when the haulers have long been kept away.
const { owned } = require('../stage');
const { until } = require('../steps');
const { game, remotes } = require('./game');

module.exports = game(function* ({ world, player, between, notes }) {
  yield* until(between(400, 500));
  const [rooms, energy] = [remotes(world, player), (notes.heap = between(8000, 12_000))];
  const miners = owned(world, player, 'creep').filter(({ name, room }) => name.startsWith('miner') && rooms.includes(room));
  for (const { room, x, y } of miners) world.objects.add({ type: 'energy', resourceType: 'energy', room, x, y, energy });
});
