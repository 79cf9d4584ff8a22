'use strict';
// One fault of the platform after another. After each the colony must be mining again, and lay an ant.
const { owned, setLevel } = require('engine/stage');
const { log, raise, script, stranger, until } = require('./fortress');

const editMemory = edit => (world, player) => {
  world.setMemory(player, edit(world.memory(player)));
  world.resetGlobal(player);
};

const FAULTS = {
  *resetEveryTenTicks(world, player) {
    yield* until(60, tick => void (tick % 10 === 0 && world.resetGlobal(player)));
  },
  memoryErased: editMemory(() => '{}'),
  memoryCutShort: editMemory(text => text.slice(0, -7)),
  numbersBecomeText: editMemory(text => text.replace(/":-?\d[\d.]*/g, '":"x"')),
  segmentsGarbled(world, player) {
    const segments = world.env[`memorySegments:${player.id}`];
    for (const id in segments) segments[id] = segments[id].slice(3, 200);
    world.resetGlobal(player);
  },
  bucketEmptied(world, player) {
    Object.assign(player.user, { cpuAvailable: 0, cpu: 20 });
    world.resetGlobal(player);
  },
  controllerDowngraded(world, player) {
    setLevel(world, world.controller(player.home), 3);
    world.controller(player.home).downgradeTime = world.time + 3000;
  },
  strangersLoiter(world, player) {
    const [{ x, y }] = owned(world, player, 'spawn');
    const creep = world.addCreep({
      user: stranger(world, '<b>Zoë</b>'),
      room: player.home,
      x,
      y: y - 1,
      parts: ['move'],
    });
    creep.name = '<img src=x>🐜';
    world.controller(player.home).sign = { user: creep.user, text: 'Привет 🐜', time: world.time, datetime: 0 };
  },
  modsAddThings(world, player) {
    const { x, y } = world.openSpot(player.home);
    const [storage] = owned(world, player, 'storage');
    storage.store.unobtainium = 500;
    world.objects.add({ type: 'energy', room: player.home, x, y, resourceType: 'unobtainium', unobtainium: 900 });
    world.objects.add({ type: 'scoreCollector', room: player.home, x: x + 1, y, hits: 100, hitsMax: 100 });
  },
};

module.exports = script(async function* ({ world, player, checks, figures }) {
  yield* raise(world, player, { [player.home]: 4 }, { energy: 5000, ramparts: 50_000 });
  const total = name => player.totals[name] ?? 0;
  for (const [name, fault] of Object.entries(FAULTS)) {
    yield* fault(world, player) ?? [];
    yield* until(5);
    const [mined, laid] = [total('energyHarvested'), total('creepsProduced')];
    figures[name] = yield* until(400, () => total('energyHarvested') > mined + 300 && total('creepsProduced') > laid);
    checks[name] = figures[name] !== null;
  }
  const upgraded = total('energyControl');
  checks.downgradeIsFought = (yield* until(300, () => total('energyControl') > upgraded)) !== null;

  const memory = JSON.parse(world.memory(player));
  memory.rooms[player.home].swarm.pheromones.build = null;
  world.setMemory(player, JSON.stringify(memory));
  const messages = [];
  yield* until(15, () => void messages.push(...log(player).filter(line => line.includes('build'))));
  const mended = JSON.parse(world.memory(player)).rooms[player.home].swarm.pheromones.build;
  checks.aNullIsMendedWithOneMessage = messages.length === 1 && typeof mended === 'number';
});
