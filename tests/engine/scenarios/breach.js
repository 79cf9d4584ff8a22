'use strict';
// A level 4 nest with thin walls: safe mode is kept through invaders, and spent once players are through.
const { owned, land } = require('engine/stage');
const { alive, ants, raider, raise, script, until } = require('./fortress');

module.exports = script(async function* ({ world, player, checks, figures }) {
  const { home: room } = player;
  yield* raise(world, player, { [room]: 4 }, { energy: 20_000, ramparts: 30_000 });
  const controller = world.controller(room);
  const vitals = owned(world, player, { $in: ['spawn', 'tower', 'storage'] });
  const invaders = land(world, room, [
    { tough: 16, move: 25, ranged_attack: 3, work: 4, attack: 2 },
    { move: 25, heal: 25 },
  ]);
  figures.invaders = yield* until(500, () => alive(world, invaders).length === 0);
  checks.invadersCostNoSafeMode = figures.invaders !== null && controller.safeModeAvailable === 1;

  const bodies = [
    { 'tough:XGHO2': 10, 'work:XZH2O': 30, 'move:XZHO2': 10 },
    { 'tough:XGHO2': 10, 'heal:XLHO2': 30, 'move:XZHO2': 10 },
  ];
  const ramparts = owned(world, player, 'rampart');
  land(world, room, bodies, raider(world).id);
  figures.safeModeAfter = yield* until(900, () => controller.safeMode > world.time);
  checks.spentAfterABreach = figures.safeModeAfter !== null && alive(world, ramparts).length < ramparts.length;
  checks.nothingVitalLost = alive(world, vitals).length === vitals.length;

  // In safe mode our ants walk through the enemy's, so a ring round the spawn stops nothing.
  const [spawn] = owned(world, player, 'spawn');
  const user = world.collections.users.add({ username: 'ring', active: 0, cpu: 0 })._id;
  for (const [dx, dy] of [-1, 0, 1].flatMap(x => [-1, 0, 1].map(y => [x, y])).filter(([x, y]) => x || y)) {
    world.addCreep({ user, room, x: spawn.x + dx, y: spawn.y + dy, parts: Array(50).fill('move') });
  }
  ants(world, player, 'miner').forEach(miner => world.objects.drop(miner));
  const mined = () => player.totals.energyHarvested;
  const before = mined();
  checks.walksThroughARing = (yield* until(250, () => mined() > before + 100)) !== null;
});
