'use strict';
// Two archers keep visiting the best remote, from any side. In a longer game they leave it for good, and take to another.
const { land } = require('../stage');
const { until } = require('../steps');
const { enemy, game, limitStay, remotes } = require('./game');

const BODY = { ranged_attack: 22, move: 25, heal: 3 };

module.exports = game(function* ({ world, player, dice, between, notes }) {
  const [best, next = best] = remotes(world, player);
  const haunts = (notes.haunts = [best, next]);
  const [stay, gap, movesAt] = [between(70, 100), between(300, 400), world.time + between(3000, 3300)];
  for (yield* until(between(10, 60)); ; yield* until(gap + between(-60, 60))) {
    const haunt = haunts[Number(world.time >= movesAt)];
    const archers = [BODY, BODY].flatMap(body => land(world, haunt, [body], enemy(world, 'hunter').id, dice));
    limitStay(world, archers, stay);
  }
});
