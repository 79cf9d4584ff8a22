'use strict';
// Real events in the nest reach its field: a scout, a lost structure, armed hostiles and a nuke.
const { land } = require('engine/stage');

const checks = {};
let before;
let staged;

exports.setup = (world, player) => {
  world.controller(player.home).safeMode = null;
};

exports.tick = (world, elapsed, player) => {
  const { pheromones, danger, posture } = JSON.parse(world.memory(player)).rooms?.[player.home]?.swarm ?? {};
  const rose = signal => pheromones[signal] - before[signal];
  const stranger = () => world.collections.users.add({ username: `stranger${elapsed}`, active: 0, cpu: 0 })._id;
  const clear = () => staged.forEach(object => world.objects.drop(object));
  const [spawn] = world.objects.select({ user: player.id, type: 'spawn' });
  const beside = { room: player.home, x: spawn.x + 3, y: spawn.y + 3 };
  const steps = {
    20: () => (staged = land(world, player.home, [{ move: 1 }], stranger())),
    22: () => (checks.scoutSpikes = rose('defense') > 4.5 && danger === 1),
    60: () => {
      checks.scoutIsNoAttack = pheromones.defense < 5 && danger === 1 && posture === 'eco';
      clear();
      staged = [world.objects.add({ type: 'rampart', ...beside, user: player.id, hits: 9e4, hitsMax: 3e5, nextDecayTime: 1e9 })];
    },
    200: () => { checks.cools = danger === 0; clear(); },
    202: () => (checks.lossSpikes = rose('defense') > 4.5 && danger === 0),
    220: () => (staged = land(world, player.home, [{ attack: 20, move: 20 }, { attack: 20, move: 20 }], stranger())),
    222: () => { checks.attackSpikes = rose('defense') > 9 && rose('war') > 19 && danger >= 2; clear(); },
    600: () => world.objects.add({ type: 'nuke', ...beside, landTime: world.time + 50000, launchRoomName: 'W1N1' }),
    602: () => (checks.nukeSpikes = rose('siege') > 48 && rose('defense') > 28 && posture === 'siege'),
  };
  steps[elapsed]?.();
  if (steps[elapsed]) before = pheromones;
  return elapsed === 660 ? 'stop' : undefined;
};

exports.result = () => ({ passed: 'nukeSpikes' in checks && Object.values(checks).every(Boolean), checks });
