'use strict';
// A neighbour's unarmed haulers carry off what is mined in one of the best remotes. After a while they take to another.
const { land, owned } = require('../stage');
const { until } = require('../steps');
const { enemy, game, remotes } = require('./game');

const BODY = { carry: 16, move: 16 };
const THIEVES = 2;

module.exports = game(function* ({ world, player, dice, between, notes }) {
  const [best, next = best] = remotes(world, player);
  const haunts = (notes.haunts = dice() < 0.5 ? [best, next] : [next, best]);
  const movesAt = world.time + between(1100, 1500);
  let stolen = 0;
  for (yield* until(between(10, 60)); ; yield* until(20)) {
    const [haunt, thief] = [haunts[Number(world.time >= movesAt)], enemy(world, 'thief')];
    // One that is full has gone home, and an empty one comes in its place.
    for (const creep of owned(world, thief, 'creep').filter(it => it.room !== haunt || it.store.energy >= it.storeCapacity)) {
      notes.stolen = stolen += creep.store.energy ?? 0;
      world.objects.drop(creep);
    }
    if (owned(world, thief, 'creep').length >= THIEVES) continue;
    land(world, haunt, [BODY], thief.id, dice)[0].storeCapacity = BODY.carry * world.C.CARRY_CAPACITY;
  }
});
