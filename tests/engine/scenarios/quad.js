'use strict';
// A player's walled room, whose towers only a quad can bear. The quad must cross the exit and a swamp in
// formation, fall back from a blow and return, destroy the spawn, and be followed by a claimer.
const { setLevel } = require('engine/stage');
const { alive, ants, arm, campaign, hasten, raise, scripted, script, until } = require('./fortress');

const ROOM = 'W7N3';
const TOWERS = `module.exports.loop = () => Object.values(Game.structures).filter(it => it.structureType === 'tower').forEach(tower => {
  const foes = tower.room.find(FIND_HOSTILE_CREEPS);
  tower.attack(foes[Math.floor(Game.time / 7) % foes.length]);
});`;

module.exports = script(async function* ({ world, player, checks, figures }) {
  const rival = scripted(world, 'rival', TOWERS);
  const { x, y } = world.openSpot(ROOM);
  const put = (type, dx, dy, more) =>
    world.objects.add({ type, room: ROOM, x: x + dx, y: y + dy, user: rival.id, ...more });
  const controller = Object.assign(world.controller(ROOM), { user: rival.id });
  setLevel(world, controller, 8);
  const spawn = put('spawn', 0, 0, {
    name: 'Keep',
    hits: 5000,
    hitsMax: 5000,
    store: { energy: 0 },
    storeCapacityResource: { energy: 300 },
  });
  const towers = [-1, 0, 1].flatMap(dx =>
    [-1, 1].map(dy =>
      put('tower', dx, dy, {
        hits: 3000,
        hitsMax: 3000,
        store: { energy: 1e6 },
        storeCapacityResource: { energy: 1e6 },
      }),
    ),
  );
  for (let i = 0; i < 49; i++) {
    const [dx, dy] = [(i % 7) - 3, Math.floor(i / 7) - 3];
    if (Math.max(Math.abs(dx), Math.abs(dy)) === 3)
      put('rampart', dx, dy, { hits: 100_000, hitsMax: 3e8, nextDecayTime: 1e9 });
  }
  yield* raise(world, player, { [player.home]: 8 }, { ramparts: 3_000_000 });
  arm(world, player);
  world.type(player, `ants.attack("${ROOM}")`);

  const squad = () => ants(world, player, 'raider').filter(({ body }) => body.some(({ boost }) => boost));
  yield* hasten(world, player, 600, () => squad().some(({ room }) => room === ROOM));
  const members = squad();
  figures.why = yield* campaign(world, player, ROOM);
  const { roomNameToXY } = require('@screeps/engine/dist/utils');
  const span = axis => {
    const places = members.map(it => roomNameToXY(it.room)[axis] * 49 + [it.x, it.y][axis]);
    return Math.max(...places) - Math.min(...places);
  };
  figures.ticksOutOfFormation = 0;
  const march = (ticks, done) =>
    until(ticks, () => {
      figures.ticksOutOfFormation += Number(alive(world, [spawn]).length > 0 && (span(0) > 1 || span(1) > 1));
      return done();
    });
  const distance = () => Math.max(Math.abs(members[0].x - x), Math.abs(members[0].y - y));
  checks.isAQuad = members.length === 4;
  checks.reachesTheWall = (yield* march(200, () => members[0].room === ROOM && distance() <= 5)) !== null;

  // A blow that strips its armour. The towers pause, or it would be the last.
  towers.forEach(tower => (tower.store.energy = 0));
  members[0].hits -= 2500;
  const atTheWall = distance();
  checks.fallsBack = (yield* march(8, () => distance() > atTheWall)) !== null;
  yield* march(4, () => false);
  towers.forEach(tower => (tower.store.energy = 1e6));
  figures.spawnFell = yield* march(600, () => alive(world, [spawn]).length === 0);
  checks.destroysTheSpawn = figures.spawnFell !== null && alive(world, members).length === 4;
  checks.keepsFormation = figures.ticksOutOfFormation === 0;
  figures.claimed = yield* hasten(world, player, 600, () => controller.upgradeBlocked > world.time);
  checks.controllerIsAttacked = figures.claimed !== null;

  world.type(player, `ants.recall("${ROOM}")`);
  yield* until(3);
  checks.recallEndsIt = (yield* campaign(world, player, ROOM)) === '';
});
