'use strict';
// What the named games share: dice of their own, the player's remotes, enemies, and the figures that judge them.
const fs = require('fs');
const path = require('path');
const _ = require('lodash');
const { seededDice } = require('../dice');
const { Refusal } = require('../players');
const { owned, scripted } = require('../stage');

/** @typedef {import('../stage').World} World */
/** @typedef {import('../world').Player} Player */
/** @typedef {import('../store').Doc} Doc */
/**
 * @typedef {object} Table
 * @property {World} world
 * @property {Player} player
 * @property {() => number} dice the engine's own are also thrown for the bot's doings, so they would part two games of one seed
 * @property {(low: number, high: number) => number} between a whole number from those dice
 * @property {Record<string, unknown>} notes reported beside the figure
 */
/** @typedef {{ unit: string, of: (world: World, player: Player) => number }} Measure */

/** @param {World} world @param {Doc} creep */
function antWorth({ C, time }, { body, ageTime }) {
  const life = body.some((/** @type {Doc} */ { type }) => type === 'claim') ? C.CREEP_CLAIM_LIFE_TIME : C.CREEP_LIFE_TIME;
  return _.sum(body, (/** @type {Doc} */ { type }) => C.BODYPART_COST[type]) * (ageTime ? (ageTime - time) / life : 1);
}

/** @param {World} world @param {Doc} thing */
function builtWorth({ C }, { type, hits, hitsMax, progress }) {
  if (type === 'constructionSite') return progress;
  if (type === 'rampart' || type === 'constructedWall') return (hits ?? 0) / C.REPAIR_POWER;
  return (C.CONSTRUCTION_COST[type] ?? 0) * (type === 'road' ? hitsMax / C.ROAD_HITS : 1);
}

/**
 * Control points, buildings, ants by the life that they have left, and energy that is in a nest or being carried.
 * Its growth is the harvest less all that wore out, rotted, or was lost.
 * @type {Measure}
 */
const NET_ENERGY = {
  unit: 'net energy',
  of(world, player) {
    const nests = owned(world, player, 'controller').map(({ room }) => room);
    const ours = world.objects.select().filter(({ user = player.id }) => user === player.id);
    return player.user.gcl + _.sum(ours, (/** @type {Doc} */ thing) => {
      const energy = thing.store?.energy ?? (thing.type === 'energy' ? thing.energy : 0);
      if (thing.type === 'creep') return antWorth(world, thing) + energy;
      return builtWorth(world, thing) + (nests.includes(thing.room) ? energy : 0);
    });
  },
};

/**
 * A scenario from a story that yields once for each tick. Its `figure` is how much `measure` grew: more is better.
 * @param {(table: Table) => Generator | AsyncGenerator} story
 * @returns {import('../drive').Scenario}
 */
function game(story, measure = NET_ENERGY) {
  const notes = {};
  /** @type {Generator | AsyncGenerator} */
  let steps;
  let start = 0;
  return {
    async setup(world, player) {
      const dice = seededDice(Math.random() * 2 ** 32);
      steps = story({ world, player, dice, between: (low, high) => Math.round(low + dice() * (high - low)), notes });
      await steps.next();
      start = measure.of(world, player);
    },
    tick: async () => void (await steps.next()),
    result: (world, player) => ({ figure: Math.round(measure.of(world, player) - start), unit: measure.unit, ...notes }),
  };
}

/** @param {string[]} rooms two of them */
function roomsApart(...rooms) {
  const [[x, y], [otherX, otherY]] = rooms.map(room => require('@screeps/engine/dist/utils').roomNameToXY(room));
  return Math.abs(x - otherX) + Math.abs(y - otherY);
}

/**
 * The rooms outside its nests in which the player has a creep at a source, those with the most such sources first,
 * and of those the nearest.
 * @param {World} world
 * @param {Player} player
 * @returns {string[]}
 */
function remotes(world, player) {
  const creeps = owned(world, player, 'creep');
  /** @param {Doc} source */
  const isMined = ({ room, x, y }) => creeps.some(it => it.room === room && Math.hypot(it.x - x, it.y - y) < 2);
  const mined = _.countBy(world.objects.select({ type: 'source' }).filter(isMined), 'room');
  const rooms = Object.keys(mined).filter(room => world.controller(room)?.user !== player.id);
  if (rooms.length === 0) throw new Refusal('this game needs a colony that mines a room outside its nests');
  return rooms.sort().sort((a, b) => mined[b] - mined[a] || roomsApart(a, player.home) - roomsApart(b, player.home));
}

/**
 * A free room with two sources, as near as may be to `range` rooms from the first nest.
 * @type {(world: World, player: Player, range: number) => string}
 */
function freeRoom(world, player, range) {
  const free = world.objects.select({ type: 'controller' }).filter(({ user }) => !user).map(({ room }) => room);
  const rich = free.filter(room => world.objects.select({ room, type: 'source' }).length === 2).sort();
  return _.min(rich, (/** @type {string} */ room) => Math.abs(roomsApart(room, player.home) - range));
}

/**
 * The player who runs `enemies/NAME.js`. Ask again for each group, since the engine stops one who owns nothing.
 * @type {(world: World, name: string) => Player}
 */
const enemy = (world, name) => scripted(world, name, fs.readFileSync(path.join(__dirname, 'enemies', `${name}.js`), 'utf8'));

/**
 * They are gone after `ticks`.
 * @type {(world: World, creeps: Doc[], ticks: number) => void}
 */
const limitStay = (world, creeps, ticks) => creeps.forEach(creep => (creep.ageTime = world.time + ticks));

module.exports = { builtWorth, enemy, freeRoom, game, limitStay, remotes };
