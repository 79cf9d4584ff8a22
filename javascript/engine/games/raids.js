'use strict';
// Every 600 ticks or so, two raiders enter one remote and sweep on through the others, keeping out of the nests.
const { land, owned } = require('../stage');
const { until } = require('../steps');
const { enemy, game, limitStay, remotes } = require('./game');

/** @type {Record<string, number>[]} */
const BAND = [{ ranged_attack: 4, move: 5, heal: 1 }, { ranged_attack: 4, move: 4 }];
const STAY = 350;

module.exports = game(function* ({ world, player, dice, between, notes }) {
  const rooms = remotes(world, player);
  const nests = owned(world, player, 'controller').map(({ room }) => room);
  /** @type {string[]} */
  const entries = (notes.entries = []);
  for (yield* until(between(50, 150)); ; yield* until(between(500, 650))) {
    const [entry, raider] = [rooms[Math.floor(dice() * rooms.length)], enemy(world, 'hunter')];
    entries.push(entry);
    world.setMemory(raider, JSON.stringify({ tour: rooms.filter(room => room !== entry), nests }));
    limitStay(world, land(world, entry, BAND, raider.id, dice), STAY);
  }
});
