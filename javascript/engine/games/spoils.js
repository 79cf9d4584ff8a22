'use strict';
// After a quiet spell, others keep fighting in the remotes and leave their energy on the ground, where it rots.
const { until } = require('../steps');
const { game, remotes } = require('./game');

module.exports = game(function* ({ world, player, dice, between }) {
  yield* until(between(1150, 1250));
  for (const rooms = remotes(world, player); ; yield* until(between(80, 120))) {
    const room = rooms[Math.floor(dice() * rooms.length)];
    world.objects.add({ type: 'energy', room, ...world.openSpot(room), resourceType: 'energy', energy: between(8000, 12_000) });
    world.driver.activateRoom(room);
  }
});
