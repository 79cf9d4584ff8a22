'use strict';
// What only the game can show of the console: its globals, Memory, resets, visuals and segments.
const { match, doesNotMatch, equal, deepEqual, ok } = require('assert').strict;
const { owned } = require('engine/stage');
const { scenario } = require('./script');

function* typing({ world, player, type, memory }) {
  match(yield* type('ants'), /ants\.why\(roomOrCreep\?\)/);
  match(yield* type('ants.pin'), /For example: ants\.pin/);
  match(yield* type('ants.histroy()'), /did you mean `history`/);
  match(yield* type(`ants.why(Game.rooms.${player.home})`), new RegExp(`^${player.home} is eco`));
  for (const value of ['NaN', 'global', 'Symbol()', '() => 1', '"\\ud800"', '"x".repeat(1e6)', '{ a: 1n }', 'undefined']) {
    match(yield* type(`ants.deposit("${player.home}", "war", ${value})`), /^Nothing was done[^]{1,200}$/);
  }
  const [spawn] = owned(world, player, 'spawn');
  const ant = world.addCreep({ user: player.id, room: player.home, x: spawn.x + 1, y: spawn.y, parts: ['move'] });
  ant.name = '<img src=é>';
  match(yield* type('ants.why("<img src=é>")'), /^&lt;img src=é&gt;, scout of/);

  // An edit, a command and a read on one line take effect in that order.
  const swarm = `Memory.rooms.${player.home}.swarm`;
  equal(yield* type(`${swarm}.pheromones.defense = 7; pheromoneManager.onRemoteSourceLost(${swarm}); ${swarm}.pheromones.defense`), '12');
  equal(memory().rooms[player.home].swarm.pheromones.defense, 12);
  match(yield* type('pheromoneManager.onNukeDetected({})'), /^Nothing was done/);
  equal(yield* type('pheromoneManager.getDominantPheromone({ war: 1, build: 0 })'), 'null');
}

function* settings({ world, player, type, wait, memory, shown }) {
  yield* type(`ants.tune("customSignals", "lure"); ants.deposit("${player.home}", "lure", 90); ants.log("error")`);
  world.upload(player, world.modules(player));
  yield* wait(3);
  match(yield* type('ants.config()'), /logLevel = "error"[^]*customSignals = \["lure"\]/);
  ok(memory().rooms[player.home].swarm.pheromones.lure > 80);
  const spoil = `Memory.rooms.${player.home}.swarm.danger = "x"`;
  doesNotMatch(yield* type(spoil, 2), /Mended/);
  yield* type('ants.undo()');
  match(yield* type(spoil, 2), /Mended/);
  yield* type('Memory.formicary.tuning.changes = 5', 11);
  equal(shown.filter(line => /Mended Memory.formicary.tuning/.test(line)).length, 1);
  equal(memory().formicary.tuning, undefined);
  equal(memory().rooms[player.home].swarm.pheromones.lure, undefined);
}

function* visuals({ world, player, type, wait }) {
  const drawn = () => Object.keys(player.last.visual ?? {});
  deepEqual(drawn(), []);
  yield* type('ants.visuals(true)', 2);
  const shapes = place => player.last.visual[place].trim().split('\n').map(line => JSON.parse(line));
  for (const text of [/^harvest: \d+\.\d$/, /^St4$/]) ok(shapes(player.home).some(shape => text.test(shape.text)), text);
  ok(shapes('map').some(shape => shape.t === 'r' && shape.n === player.home));
  yield* type('ants.visuals("off")', 2);
  deepEqual(drawn(), []);

  // Extras rest after two crashes in a row.
  yield* type('ants.visuals("panel")', 2);
  deepEqual(drawn().includes(player.home), true);
  const modules = world.modules(player);
  world.upload(player, { ...modules, main: modules.main.replace('let crashes = 0', 'let crashes = 2') });
  yield* wait(3);
  deepEqual(drawn(), []);
  match(yield* type('ants.status()'), /1 nest/);
  world.upload(player, modules);
  yield* wait(3);
}

function* stats({ world, player, type, memory }) {
  yield* type('Memory.stats.mine = 1', 20);
  const { tick, mine, rooms, pheromones, cpu } = memory().stats;
  ok(world.time - tick <= 20 && mine === 1 && cpu.used > 0);
  deepEqual([rooms[player.home].level, pheromones[player.home].posture], [1, 'eco']);
  // The segment is read before it is written.
  yield* type('ants.tune("stats", "segment")', 3);
  deepEqual(memory().stats, { mine: 1 });
  equal(JSON.parse(player.last.memorySegments[99]).rooms[player.home].level, 1);
}

function* watchdog({ world, player, type, wait, memory, shown }) {
  world.objects.drop(owned(world, player, 'spawn')[0]);
  world.resetGlobal(player);
  yield* wait(80);
  world.resetGlobal(player);
  yield* wait(130);
  equal(memory().formicary.watchdog.rooms[player.home].spawn.stall, 'it has no spawn');
  equal(shown.filter(line => line.includes('is stalled: it has no spawn')).length, 1);
  match(yield* type('ants.status()'), /is stalled: it has no spawn/);
}

module.exports = scenario(function* (session) {
  yield* session.wait(30);
  for (const part of [typing, settings, visuals, stats, watchdog]) yield* part(session);
});
