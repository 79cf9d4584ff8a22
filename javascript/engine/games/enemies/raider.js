'use strict';
/* global Game, _, FIND_MY_CREEPS, FIND_HOSTILE_SPAWNS, FIND_HOSTILE_STRUCTURES, FIND_HOSTILE_CREEPS, LOOK_STRUCTURES */
// Runs inside the game. A blunt opponent: it keeps together, heals, and breaks its way to a spawn, and then razes the rest.

/** @typedef {Record<string, any>} Ant */

/** @type {(room: string, costs: any) => void} */
function stayInside(_room, costs) {
  for (let i = 0; i < 50; i++)
    [
      [i, 0],
      [i, 49],
      [0, i],
      [49, i],
    ].forEach(([x, y]) => costs.set(x, y, 255));
}
/** @param {Ant} structure */
const isBuilding = ({ hits, structureType }) => hits && structureType !== 'rampart';
const ROUTE = { maxRooms: 1, costCallback: stayInside };

/** @type {(creep: Ant, group: Ant[]) => void} */
function lead(creep, group) {
  const goal = creep.pos.findClosestByRange(FIND_HOSTILE_SPAWNS) || creep.pos.findClosestByRange(FIND_HOSTILE_STRUCTURES, { filter: isBuilding });
  const [step] = goal
    ? creep.pos.findPathTo(goal, { ...ROUTE, ignoreDestructibleStructures: true, ignoreCreeps: true })
    : [];
  const [enemy] = creep.pos.findInRange(FIND_HOSTILE_CREEPS, 1);
  const barrier =
    step &&
    creep.room
      .lookForAt(LOOK_STRUCTURES, step.x, step.y)
      .find((/** @type {Ant} */ { hits, structureType }) => hits && !['road', 'container'].includes(structureType));
  if (barrier && creep.getActiveBodyparts('work')) creep.dismantle(barrier);
  else if (barrier || enemy) creep.attack(barrier || enemy);
  const together = group.every(friend => friend.pos.inRangeTo(creep, group.length - 1) && !friend.fatigue);
  if (step && !barrier && together) creep.move(step.direction);
}

module.exports.loop = () => {
  const group = Object.values(Game.creeps);
  for (const creep of group) {
    const patient = _.min(creep.pos.findInRange(FIND_MY_CREEPS, 1), (/** @type {Ant} */ friend) => friend.hits / friend.hitsMax);
    if (creep.getActiveBodyparts('heal')) creep.heal(patient);
    if (creep.getActiveBodyparts('ranged_attack')) creep.rangedMassAttack();
    if (creep === group[0]) lead(creep, group);
    else creep.moveTo(group[0], { ...ROUTE, reusePath: 0 });
  }
};
