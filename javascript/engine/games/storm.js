'use strict';
// What the games share in which one band comes for a nest's wall.
const { alive, land } = require('../stage');
const { until } = require('../steps');
const { enemy } = require('./game');

const RAMPART_HITS = 1_000_000;

/** A dismantler, and healers who make good all that a level 4 nest's tower and two of its soldiers can do. */
exports.WRECKERS = [{ work: 25, move: 25 }, ...Array(2).fill({ 'heal:LO': 30, 'move:ZO': 15 })];

/**
 * Leaves a nest with no safe mode, and with ramparts that a band can break in one game.
 * @type {(world: import('../stage').World, room: string) => void}
 */
exports.expose = (world, room) => {
  Object.assign(world.controller(room), { safeMode: null, safeModeAvailable: 0 });
  for (const rampart of world.objects.select({ room, type: 'rampart' })) rampart.hits = RAMPART_HITS;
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
