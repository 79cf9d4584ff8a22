'use strict';
// A nuke is aimed at a level 6 nest's spawn. The masons' work and the flight are cut short.
const { owned, finishSites } = require('engine/stage');
const { alive, inRoom, raise, script, until } = require('./fortress');

module.exports = script(async function* ({ world, player, checks, figures }) {
  const { home: room } = player;
  yield* raise(world, player, { [room]: 6 }, { ramparts: 400_000 });
  const [spawn] = owned(world, player, 'spawn');
  const nuke = world.objects.add({
    type: 'nuke',
    room,
    x: spawn.x,
    y: spawn.y,
    landTime: world.time + 50_000,
    launchRoomName: 'W1N1',
  });
  const shield = () => world.objects.select({ room, type: 'rampart', x: spawn.x, y: spawn.y })[0];
  for (let tick = 0; tick < 60; tick++, yield) await finishSites(world, player);
  shield().hits = 9_980_000;
  figures.shielded = yield* until(500, () => shield().hits > 10_020_000);
  checks.shieldIsRaised = figures.shielded !== null;

  nuke.landTime = world.time + 330;
  const extensions = owned(world, player, 'extension').length;
  yield* until(400, () => world.time >= nuke.landTime - 2);
  figures.leftInside = inRoom(world, player, room, 'creep').map(({ name }) => name);
  checks.everyAntIsOut = figures.leftInside.length === 0 && owned(world, player, 'creep').length > 5;
  yield* until(5);
  const standing = () => owned(world, player, 'extension').length;
  const afterBlast = standing();
  checks.spawnStands =
    alive(world, [nuke]).length === 0 && alive(world, [spawn]).length === 1 && afterBlast < extensions;
  figures.rebuilding = yield* until(600, () => standing() > afterBlast);
  checks.rebuilds = figures.rebuilding !== null;
});
