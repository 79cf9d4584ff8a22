'use strict';
// Invaders, and then an invader core, come to a remote room: the workers leave, soldiers clear it, and mining resumes.
const { land } = require('engine/stage');
const { alive, ants, hasten, inRoom, raise, script, swarm, until } = require('./fortress');

const MELEE = { tough: 2, move: 5, ranged_attack: 1, work: 1, attack: 1 };
const ARCHER = { tough: 2, move: 5, ranged_attack: 3 };

module.exports = script(async function* ({ world, player, checks, figures }) {
  yield* raise(world, player, { [player.home]: 4 }, { energy: 20_000 });
  const digging = room =>
    ants(world, player, 'miner').find(
      it => it.actionLog?.harvest && (room ? it.room === room : it.room !== player.home),
    );
  yield* hasten(world, player, 800, () => digging());
  const { room } = digging();
  const workers = () => inRoom(world, player, room, 'creep').filter(({ name }) => !name.startsWith('soldier'));

  const [present, before] = [workers(), swarm(world, player).pheromones];
  const invaders = land(world, room, [MELEE, ARCHER]);
  yield* until(2);
  const { expand, defense } = swarm(world, player).pheromones;
  checks.hookFires = defense > before.defense + 4 && expand < Math.max(before.expand - 8, 1);
  checks.workersLeave = (yield* until(150, () => workers().length === 0)) !== null;
  figures.workers = [present.length, alive(world, present).length];
  checks.someEscape = alive(world, present).length > 0;
  figures.cleared = yield* until(500, () => alive(world, invaders).length === 0);
  figures.resumed = yield* until(500, () => digging(room));
  checks.clearedAndMinedAgain = figures.cleared !== null && figures.resumed !== null;

  const { x, y } = world.openSpot(room);
  const core = world.objects.add({
    type: 'invaderCore',
    room,
    x,
    y,
    user: '2',
    level: 0,
    hits: 100_000,
    hitsMax: 100_000,
    effects: [],
  });
  figures.coreFell = yield* until(1000, () => alive(world, [core]).length === 0);
  checks.coreFalls = figures.coreFell !== null;
});
