'use strict';
/* global FIND_HOSTILE_CREEPS, FIND_SOURCES, Game, Memory, PathFinder, _ */
// Runs inside the game. It hunts workers and keeps away from a stronger force. With rooms in `Memory.tour`, it moves on
// to the nearest of them once a room is hunted out, and never through `Memory.nests`.

/** @typedef {Record<string, any>} Ant */

const LONGEST_HUNT = 60;

/** @type {(room: string, costs: any) => any} */
function stayInside(_room, costs) {
  for (let i = 0; i < 50; i++) [[i, 0], [i, 49], [0, i], [49, i]].forEach(([x, y]) => costs.set(x, y, 255));
  return costs;
}

/** @param {Ant} creep */
const might = creep => creep.getActiveBodyparts('ranged_attack') * 10 + creep.getActiveBodyparts('attack') * 30 + creep.getActiveBodyparts('heal') * 12;

/** @type {(creep: Ant, foes: Ant[]) => void} */
function flee(creep, foes) {
  const roomCallback = (/** @type {string} */ room) => stayInside(room, new PathFinder.CostMatrix());
  const [step] = PathFinder.search(creep.pos, foes.map(({ pos }) => ({ pos, range: 6 })), { flee: true, maxRooms: 1, roomCallback }).path;
  if (step) creep.move(creep.pos.getDirectionTo(step));
}

/**
 * The exit toward the nearest room of the tour that the creep has not been in.
 * @param {Ant} creep
 */
function wayOn({ memory, room, pos }) {
  const routeCallback = (/** @type {string} */ name) => (Memory.nests.includes(name) ? Infinity : 1);
  /** @type {string[]} */
  const left = (Memory.tour || []).filter((/** @type {string} */ name) => !memory.entered[name]);
  const [route] = left.map(name => Game.map.findRoute(room, name, { routeCallback })).filter(it => it.length > 0).sort((a, b) => a.length - b.length);
  if (!route) return undefined;
  if (!memory.exit || memory.exit.roomName !== room.name) memory.exit = pos.findClosestByPath(route[0].exit, { ignoreCreeps: true });
  return memory.exit;
}

module.exports.loop = () => {
  /** @type {Ant[]} */
  const band = Object.values(Game.creeps);
  for (const creep of band) {
    const { memory, pos, room } = creep;
    memory.entered = { [room.name]: Game.time, ...memory.entered };
    const others = room.find(FIND_HOSTILE_CREEPS, { filter: (/** @type {Ant} */ { owner, spawning }) => !spawning && owner.username !== 'Source Keeper' });
    /** @type {Ant[][]} */
    const [armed, inReach] = [pos.findInRange(others, 5).filter(might), pos.findInRange(others, 3)];
    if (inReach.length > 0) creep.rangedAttack(_.min(inReach, 'hits'));
    if (creep.hits < creep.hitsMax) creep.heal(creep);
    const cornered = armed.some(foe => foe.getActiveBodyparts('attack') && foe.pos.inRangeTo(creep, 2));
    const prey = pos.findClosestByRange(others);
    const exit = (!prey || Game.time - memory.entered[room.name] > LONGEST_HUNT) && wayOn(creep);
    const goal = prey || room.find(FIND_SOURCES)[0];
    if (cornered || _.sum(armed, might) > _.sum(pos.findInRange(band, 5), might)) flee(creep, armed);
    else if (exit) creep.moveTo(exit.x, exit.y, { maxRooms: 1 });
    else if (goal) creep.moveTo(goal, { range: 2, maxRooms: 1, reusePath: 2, costCallback: stayInside });
  }
};
