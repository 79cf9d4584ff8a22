'use strict';
// What the scenarios of defence and war share: a grown nest in a hundred ticks, enemies, and a script of steps.
const fs = require('fs');
const path = require('path');
const { owned, finishSites, setLevel, fund } = require('engine/stage');

/** The nest is whole once it has placed no site for this long. */
const SETTLED_TICKS = 12;

exports.swarm = (world, player, room = player.home) => JSON.parse(world.memory(player)).rooms?.[room]?.swarm;
exports.log = player => (player.last.console?.log ?? []).map(({ message }) => message);
exports.alive = (world, objects) => objects.filter(({ _id }) => world.objects.docs.has(_id));
exports.inRoom = (world, player, room, type) => world.objects.select({ user: player.id, room, type });
exports.ants = (world, player, caste) =>
  owned(world, player, 'creep').filter(({ name }) => name.startsWith(`${caste}_`));
exports.stranger = (world, username = 'stranger') => world.collections.users.add({ username, active: 0, cpu: 0 })._id;

/** A player with no room, who runs `main`. The engine stops one who owns nothing, so asking again wakes it. */
exports.scripted = (world, name, main) => {
  const known = world.players.find(player => player.name === name);
  if (known) return Object.assign(known, { user: Object.assign(known.user, { active: 10000 }) });
  const user = world.collections.users.add({
    username: name,
    usernameLower: name.toLowerCase(),
    active: 10000,
    cpuAvailable: 10000,
    gcl: 0,
  });
  world.env[`memory:${user._id}`] = '{}';
  return world.addPlayer({ name, modules: { main } });
};

/** Its creeps keep together and break their way to a spawn. */
exports.raider = world => exports.scripted(world, 'raider', fs.readFileSync(path.join(__dirname, 'raider.js'), 'utf8'));

/** Puts every top boost for war in each storage. */
exports.arm = (world, player) =>
  owned(world, player, 'storage').forEach(({ store }) => {
    ['XUH2O', 'XKHO2', 'XLHO2', 'XZH2O', 'XZHO2', 'XGHO2'].forEach(boost => (store[boost] = 12_000));
  });

/** One step, which gives the lines of `ants.why(room)` about campaigns. */
exports.campaign = function* (world, player, room) {
  world.type(player, `ants.why("${room}")`);
  yield;
  return (player.last.console?.results ?? [])
    .join('')
    .split(/\n|<br>/)
    .filter(line => line.includes('Campaign'))
    .join('\n');
};

/** Changes the deployed settings, as a new deploy would. */
exports.configure = (world, player, change) => {
  const modules = world.modules(player);
  const module = {};
  new Function('module', modules.settings)(module);
  const settings = JSON.parse(module.exports.settings);
  change(settings);
  const exported = JSON.stringify({ ...module.exports, settings: JSON.stringify(settings) });
  world.upload(player, { ...modules, settings: `module.exports = ${exported};` });
};

/** Gives the player another room, with a spawn. */
exports.annex = (world, player, room) => {
  const { C } = world;
  player.user.gcl = 1e9;
  Object.assign(world.controller(room), { user: player.id, level: 1, progress: 0, reservation: null });
  world.objects.add({
    type: 'spawn',
    room,
    ...world.openSpot(room),
    name: room,
    user: player.id,
    spawning: null,
    hits: C.SPAWN_HITS,
    hitsMax: C.SPAWN_HITS,
    store: { energy: 300 },
    storeCapacityResource: { energy: 300 },
  });
  world.driver.activateRoom(room);
};

/** Hatches every egg on the next tick. */
const hurry = (world, player) =>
  owned(world, player, 'spawn').forEach(({ spawning }) => {
    if (spawning) spawning.spawnTime = world.time + 1;
  });
exports.hurry = hurry;

/** Steps that build each room of `levels` as the bot plans it, and leave it staffed, out of safe mode and full. */
exports.raise = async function* (world, player, levels, { energy = 300_000, ramparts = 1_000_000 } = {}) {
  for (const [room, level] of Object.entries(levels)) {
    setLevel(world, world.controller(room), level);
    Object.assign(world.controller(room), { safeMode: null, safeModeAvailable: 1 });
  }
  const walled = room => levels[room] < 3 || exports.inRoom(world, player, room, 'rampart').length > 10;
  const built = () =>
    Object.keys(levels).every(room => exports.inRoom(world, player, room, 'extension').length > 0 && walled(room));
  for (let quiet = 0; quiet < SETTLED_TICKS || !built(); yield) {
    quiet = owned(world, player, 'constructionSite').length > 0 ? 0 : quiet + 1;
    await finishSites(world, player);
    fund(world, player, energy);
    hurry(world, player);
    for (const rampart of owned(world, player, 'rampart')) rampart.hits = Math.min(rampart.hitsMax, ramparts);
  }
};

/** Steps until `done` holds, for at most `ticks`. Gives the ticks that it took, or `null`. */
exports.until = function* (ticks, done = () => false) {
  for (let tick = 0; tick <= ticks; tick++, yield) if (done(tick)) return tick;
  return null;
};

/** As `until`, but eggs hatch at once and spawns are always full. */
exports.hasten = (world, player, ticks, done) =>
  exports.until(ticks, () => {
    fund(world, player, 0);
    hurry(world, player);
    return done();
  });

/**
 * A scenario from a generator that yields once for each tick. It passes if the generator ends and every entry that it
 * has put in `checks` is true. Whatever it puts in `figures` is reported.
 */
exports.script = steps => {
  const [checks, figures] = [{}, {}];
  let running;
  let ended = false;
  return {
    async setup(world, player, ...rivals) {
      running = steps({ world, player, rivals, checks, figures });
      await running.next();
    },
    async tick() {
      ended = (await running.next()).done;
      return ended ? 'stop' : undefined;
    },
    result: () => ({ passed: ended && Object.values(checks).every(check => check === true), ended, checks, figures }),
  };
};
