'use strict';
// What the games share in which one band comes for a nest's wall.
const { alive, land } = require('../stage');
const { until } = require('../steps');
const { enemy } = require('./game');

const RAMPART_HITS = 1_000_000;

/**
 * A dismantler who strikes whoever bars its way, and a healer who makes good all that a level 4 nest's tower and two of
 * its soldiers can do. There is one healer, since two can be parted by the ground.
 * @type {Record<string, number>[]}
 */
exports.WRECKERS = [{ work: 25, attack: 3, 'move:ZO': 14 }, { 'heal:XLHO2': 30, 'move:ZO': 15 }];

/**
 * Leaves a nest with no safe mode, and with a wall that a band can break in one game.
 * @type {(world: import('../stage').World, room: string) => void}
 */
exports.expose = (world, room) => {
  Object.assign(world.controller(room), { safeMode: null, safeModeAvailable: 0 });
  /** @param {import('../store').Doc} rampart */
  const isCap = ({ x, y }) => world.objects.select({ room, x, y }).some(({ type, store }) => store && type !== 'creep');
  for (const rampart of world.objects.select({ room, type: 'rampart' })) if (!isCap(rampart)) rampart.hits = RAMPART_HITS;
};

/**
 * Steps until the band is dead. Gives the ticks that it took.
 * @param {import('./game').Table} table
 * @param {string} room
 * @param {Record<string, number>[]} bodies
 */
exports.storm = function* ({ world, dice }, room, bodies) {
  const band = land(world, room, bodies, enemy(world, 'raider').id, dice);
  return yield* until(Infinity, () => alive(world, band).length === 0);
};
