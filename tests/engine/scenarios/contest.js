'use strict';
// A player who has struck nobody reserves a room next door and has a miner there. It is left alone, even when the room
// is ordered mined, until `war.retaliate` is set. Then a band takes the room, and our miners follow.
const { alive, hasten, inRoom, raise, script, stranger } = require('./fortress');

const ROOM = 'W7N3';

module.exports = script(async function* ({ world, player, checks, figures }) {
  const user = stranger(world);
  const controller = Object.assign(world.controller(ROOM), { reservation: { user, endTime: world.time + 1500 } });
  const miner = world.addCreep({ user, room: ROOM, ...world.openSpot(ROOM), parts: ['work', 'move'] });
  yield* raise(world, player, { [player.home]: 5 });
  world.type(player, `ants.mine("${ROOM}")`);
  yield* hasten(world, player, 350);
  checks.startsNoQuarrel = alive(world, [miner]).length === 1 && inRoom(world, player, ROOM, 'creep').every(({ name }) => !name.startsWith('raider'));
  world.type(player, 'ants.tune("war.retaliate", true)');
  const endTime = (controller.reservation.endTime = world.time + 1200);
  figures.cleared = yield* hasten(world, player, 500, () => alive(world, [miner]).length === 0);
  figures.mined = yield* hasten(world, player, 900, () => inRoom(world, player, ROOM, 'creep').some(({ actionLog }) => actionLog?.harvest));
  checks.retakes = figures.cleared !== null && figures.mined !== null && world.time < endTime;
});
