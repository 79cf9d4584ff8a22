'use strict';
// Three nests take two ticks over a reset in peace, and none while an enemy is in one of them.
const { annex, land, owned } = require('engine/stage');
const { raise, script, until, hasten } = require('engine/steps');

module.exports = script(async function* ({ world, player, checks, figures }) {
  const rooms = [player.home, 'W7N7', 'W2N8'];
  rooms.slice(1).forEach(room => annex(world, player, room));
  yield* raise(world, player, Object.fromEntries(rooms.map(room => [room, 3])));
  yield* hasten(world, player, 200, () => owned(world, player, 'creep').length > 40);
  function* idleTicks() {
    world.resetGlobal(player);
    yield;
    return yield* until(5, () => player.last.intentsCpu > 0);
  }
  figures.inPeace = yield* idleTicks();
  land(world, rooms[1], [{ tough: 40, attack: 5, move: 5 }]);
  figures.underAttack = yield* idleTicks();
  Object.assign(checks, { inPeace: figures.inPeace === 2, underAttack: figures.underAttack === 0 });
});
