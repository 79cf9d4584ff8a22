'use strict';
// What console commands cost inside the engine, at a usual size and at ten times that:
// formicary sim --scenario benches/commands.js --json
//
// Each figure is the median CPU of five calls, each in a tick of its own. The last rows are the mean CPU of a whole tick.
const SIGNALS = ['expand', 'harvest', 'build', 'upgrade', 'defense', 'war', 'siege', 'logistics', 'nukeTarget'];
/** Scented rooms, and live changes of settings. */
const SIZES = [{ rooms: 50, changes: 5 }, { rooms: 500, changes: 50 }];
const CALLS = 5;
/** Each command, with what takes it back. */
const COMMANDS = [
  ['status()'], ['pheromones()'], ['pheromones(HOME)'], ['history(HOME)'], ['why(HOME)'], ['stats()'], ['config()'],
  ['pin(HOME, "build", 80)', 'unpin(HOME)'], ['fire(HOME, "remote")'], ['watch(HOME, 0)'],
  ['tune("falloff", 0.4)', 'undo()'], ['undo()', 'tune("minStay", 7)'], ['undo("all")'],
];

/** What may stay switched on. */
const MODES = [['a plain tick', 'status()', 'status()'], ['with visuals', 'visuals(true)', 'undo()'], ['with the live page', 'watch(HOME)', 'watch(HOME, 0)']];
const MODE_TICKS = 50;

const results = {};
const note = (row, cpu) => (results[row] ??= []).push(Number(cpu.toPrecision(2)));
const median = values => values.toSorted((a, b) => a - b)[values.length >> 1];

const scent = rooms => `for (let i = 0; i < ${rooms}; i++) {
  const room = (Memory.rooms['W' + (i % 23) + 'N' + Math.floor(i / 23)] ??= {});
  const levels = (room.swarm ??= { pheromones: {} }).pheromones;
  for (const signal of ${JSON.stringify(SIGNALS)}) levels[signal] = 5 + Math.random() * 20;
}`;

exports.tick = require('../tests/engine/scenarios/script').scenario(function* ({ player, wait, type, shown }) {
  const ants = command => `ants.${command.replace('HOME', `"${player.home}"`)}`;
  function* tune(changes) {
    for (let turn = 0; turn < changes; turn++) yield* type(ants(`tune("quietTicks", ${200 + turn})`));
  }
  yield* wait(300);
  for (const { rooms, changes } of SIZES) {
    yield* tune(changes);
    for (const [command, back] of COMMANDS) {
      yield* type(scent(rooms), 2);
      const costs = [];
      for (let call = 0; call < CALLS; call++) {
        if (command === 'undo("all")' && call > 0) yield* tune(changes);
        yield* type(`{ const start = Game.cpu.getUsed(); ${ants(command)}; Game.cpu.getUsed() - start }`);
        costs.push(Number(shown.at(-1)));
        if (back) yield* type(ants(back));
      }
      note(command, median(costs));
    }
    for (const [mode, on, off] of MODES) {
      yield* type(`${scent(rooms)}; ${ants(on)}`, 10);
      let used = 0;
      for (let tick = 0; tick < MODE_TICKS; tick++) {
        yield* wait(1);
        used += player.last.usedCleanTime;
      }
      note(mode, used / MODE_TICKS);
      yield* type(ants(off));
    }
  }
}).tick;

exports.result = () => results;
