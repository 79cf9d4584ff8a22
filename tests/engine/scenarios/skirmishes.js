'use strict';
// Plays the fights in FIGHTS, each in a room of its own and on its own ground, and reports which side is left: 0, 1, or
// null for neither. Both sides close in, strike the weakest in reach and heal the most wounded.
const _ = require('lodash');
const { alive, script, scripted, until } = require('./fortress');

const FIGHTER = `// Whoever stepped on an exit would join the fight next door.
const fenced = new PathFinder.CostMatrix();
for (let at = 0; at < 50; at++) for (const [x, y] of [[at, 0], [at, 49], [0, at], [49, at]]) fenced.set(x, y, 255);
module.exports.loop = () => {
  for (const creep of Object.values(Game.creeps)) {
    const foes = _.sortBy(creep.room.find(FIND_HOSTILE_CREEPS), 'hits');
    if (foes.length === 0) continue;
    const [near, far] = [1, 3].map(range => foes.find(foe => creep.pos.inRangeTo(foe, range)));
    const patient = _.max(creep.pos.findInRange(FIND_MY_CREEPS, 1), it => it.hitsMax - it.hits);
    if (near && creep.getActiveBodyparts(ATTACK)) creep.attack(near);
    else creep.heal(patient);
    creep.rangedAttack(far);
    const foe = creep.pos.findClosestByRange(foes);
    const lancers = foes.filter(it => it.getActiveBodyparts(ATTACK)).map(({ pos }) => ({ pos, range: 4 }));
    if (creep.getActiveBodyparts(ATTACK) || !far || lancers.length === 0) creep.moveTo(foe, { maxRooms: 1, reusePath: 0, costCallback: () => fenced });
    else if (lancers.some(({ pos }) => creep.pos.inRangeTo(pos, 2))) {
      const [step] = PathFinder.search(creep.pos, lancers, { flee: true, maxRooms: 1, roomCallback: () => fenced }).path;
      if (step) creep.move(creep.pos.getDirectionTo(step));
    }
  }
};`;
const LONGEST_TICKS = 150;

module.exports = script(function* ({ world, player, figures }) {
  world.upload(player, { main: '' });
  const rooms = world.objects.select({ type: 'controller', level: 0 }).map(({ room }) => room);
  figures.winners = [];
  for (const fights of _.chunk(JSON.parse(process.env.FIGHTS), rooms.length)) {
    const users = ['red', 'blue'].map(name => scripted(world, name, FIGHTER));
    users.forEach(({ user }) => Object.assign(user, { cpu: 500, cpuAvailable: 10_000 }));
    const staged = fights.map((sides, at) => {
      const [room, { x, y }] = [rooms[at], world.openSpot(rooms[at])];
      return sides.map((bodies, side) => bodies.map((parts, rank) => Object.assign(
        world.addCreep({ user: users[side].id, room, x: x + (side ? 2 : -2), y: y + rank - 1, parts }), { name: `${room} ${rank}` })));
    });
    const left = sides => sides.map(side => alive(world, side).length > 0);
    yield* until(LONGEST_TICKS, () => staged.every(sides => left(sides).includes(false)));
    figures.winners.push(...staged.map(left).map(([red, blue]) => (red === blue ? null : Number(blue))));
    alive(world, staged.flat(2)).forEach(it => world.objects.drop(it));
  }
});
