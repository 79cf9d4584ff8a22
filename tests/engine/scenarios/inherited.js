'use strict';
// The bot respawns, with its old Memory and segments, in a room that holds another bot's buildings, creeps and sites.
const { owned, setLevel } = require('engine/stage');
const { alive, annex, ants, inRoom, script, stranger, until } = require('./fortress');

const ROOM = 'W2N8';

module.exports = script(async function* ({ world, player, checks, figures }) {
  yield* until(110);
  const old = player.home;
  owned(world, player, { $nin: ['controller'] }).forEach(object => world.objects.drop(object));
  Object.assign(world.controller(old), { user: null, level: 0, safeMode: null });
  annex(world, player, ROOM);
  setLevel(world, world.controller(ROOM), 3);
  const theirs = { creeps: { Harvester1: { role: 'harvester' } }, otherBot: { plans: [1, 2] } };
  const memory = JSON.parse(world.memory(player));
  world.setMemory(player, JSON.stringify({ ...memory, ...theirs, rooms: { ...memory.rooms, [ROOM]: { stage: 3 } } }));

  const [spawn] = inRoom(world, player, ROOM, 'spawn');
  const free = Array.from({ length: 121 }, (_, i) => ({
    room: ROOM,
    x: spawn.x - 5 + (i % 11),
    y: spawn.y - 5 + Math.floor(i / 11),
  })).filter(({ x, y }) => (x + y) % 2 === 1 && Math.hypot(x - spawn.x, y - spawn.y) > 2 && !world.isWall(ROOM, x, y));
  const user = stranger(world);
  const foreign = (type, more) => world.objects.add({ type, user, hits: 1000, hitsMax: 1000, ...free.pop(), ...more });
  const empty = { store: { energy: 0 }, storeCapacityResource: { energy: 50 } };
  const buildings = ['extension', 'extension', 'tower', 'spawn'].map(type => foreign(type, { ...empty, name: 'Old' }));
  const storage = foreign('storage', { store: { energy: 2000 }, storeCapacity: 1_000_000 });
  const site = foreign('constructionSite', { structureType: 'road', progress: 0, progressTotal: 300 });
  const stray = world.addCreep({
    user: player.id,
    ...free.pop(),
    parts: ['work', 'work', 'carry', 'carry', 'move', 'move'],
  });
  Object.assign(stray, { name: 'Harvester1', storeCapacity: 100 });
  const idler = world.addCreep({ user: player.id, ...free.pop(), parts: ['attack', 'move'] });
  const theirSites = Array.from({ length: 90 }, (_, i) =>
    world.objects.add({
      type: 'constructionSite',
      structureType: 'road',
      user: player.id,
      room: 'W5N0',
      x: 2 + (i % 40),
      y: 20 + Math.floor(i / 40),
      progress: 0,
      progressTotal: 300,
    }),
  );
  world.resetGlobal(player);

  checks.buildingsComeDown = (yield* until(120, () => alive(world, [...buildings, site]).length === 0)) !== null;
  checks.storeIsKeptWhileFull = alive(world, [storage]).length === 1;
  const towerSite = () =>
    inRoom(world, player, ROOM, 'constructionSite').find(({ structureType }) => structureType === 'tower');
  checks.itBuildsWithTheSitesLeft = (yield* until(200, towerSite)) !== null;
  let worked = false;
  figures.emptied = yield* until(1000, () => {
    worked ||= Boolean(stray.actionLog?.build || stray.actionLog?.upgradeController);
    return alive(world, [storage]).length === 0;
  });
  checks.storeIsEmptiedThenRazed = figures.emptied !== null && storage.store.energy < 100;
  checks.theStrayWorks = worked;
  checks.thePlayersSitesAreKept = alive(world, theirSites).length === theirSites.length;

  const { x, y } = idler;
  world.objects.add({
    type: 'constructionSite',
    structureType: 'tower',
    user: player.id,
    room: ROOM,
    x,
    y,
    progress: 0,
    progressTotal: 5000,
  });
  checks.anIdlerStepsOffASite = (yield* until(15, () => idler.x !== x || idler.y !== y)) !== null;

  const { creeps, otherBot, rooms } = JSON.parse(world.memory(player));
  checks.otherKeysAreKept = JSON.stringify({ creeps, otherBot }) === JSON.stringify(theirs) && rooms[ROOM].stage === 3;
  checks.playsInTheNewRoom =
    ants(world, player, 'miner').some(({ name }) => name.startsWith(`miner_${ROOM}`)) && 'swarm' in rooms[ROOM];
});
