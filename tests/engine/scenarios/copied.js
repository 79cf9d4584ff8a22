'use strict';
// What a player's script sees in a copy of a server's world.
/* global Game, RoomPosition, PathFinder, FIND_HOSTILE_CREEPS */
let seen;

/** Runs in the game. Each search must look over the rim of the copy, where there is no room. */
function look() {
  const { pos } = Object.values(Game.spawns)[0];
  const far = ['W120N120', 'E120S120'].map(room => new RoomPosition(25, 25, room));
  return JSON.stringify({
    name: Game.rooms[pos.roomName].controller.owner.username, cpu: Game.cpu.limit, gcl: Game.gcl.level,
    credits: Game.market.credits, worldSize: Game.map.getWorldSize(), status: Game.map.getRoomStatus(pos.roomName).status,
    flags: Object.keys(Game.flags), powerCreeps: Object.keys(Game.powerCreeps),
    strangers: Game.rooms[pos.roomName].find(FIND_HOSTILE_CREEPS).map(creep => creep.owner.username),
    signer: Game.rooms[pos.roomName].controller.sign?.username,
    escapes: far.some(goal => !PathFinder.search(pos, goal, { maxOps: 20_000 }).incomplete),
  });
}

exports.tick = (world, elapsed, player) => {
  seen ??= player.last.console?.results?.[0];
  if (!seen && elapsed > 2) world.type(player, `(${look})()`);
};
exports.result = () => JSON.parse(seen);
