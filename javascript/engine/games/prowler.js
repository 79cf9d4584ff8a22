'use strict';
// A lone archer keeps visiting one of the best remotes. In a longer game it leaves that room for good, and takes to another.
const { land } = require('../stage');
const { until } = require('../steps');
const { enemy, game, limitStay, remotes } = require('./game');

const BODY = { ranged_attack: 10, move: 12, heal: 2 };

module.exports = game(function* ({ world, player, dice, between, notes }) {
  const [best, next = best] = remotes(world, player);
  const haunts = (notes.haunts = dice() < 0.5 ? [best, next] : [next, best]);
  const [stay, gap, movesAt] = [between(100, 180), between(300, 450), world.time + between(3000, 3300)];
  for (yield* until(between(10, 60)); ; yield* until(gap + between(-60, 60))) {
    const haunt = haunts[Number(world.time >= movesAt)];
    limitStay(world, land(world, haunt, [BODY], enemy(world, 'hunter').id, dice), stay);
  }
});
