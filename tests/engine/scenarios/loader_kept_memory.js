'use strict';
// The loader keeps Memory between ticks. Every way of writing it must still work, on whichever tick it falls.
const { log, prepend, stamp } = require('./loader');
const { script } = require('./fortress');

const COUNTING_PARSES = `
  const parse = JSON.parse;
  global.parses = 0;
  JSON.parse = text => {
    if (text === RawMemory.get()) global.parses++;
    return parse(text);
  };`;

module.exports = script(function* ({ world, player, checks }) {
  const memory = () => JSON.parse(world.memory(player));
  const writers = {
    console: note => world.type(player, `Memory.note = ${note}`),
    rawMemory: note =>
      world.type(player, `RawMemory.set(RawMemory.get().replace(/"note":\\d+/, '"note":${note}')); Memory.note`),
    server: note => world.setMemory(player, JSON.stringify({ ...memory(), note })),
  };
  prepend(world, player, COUNTING_PARSES);
  checks.stampedEachTick = true;
  function* wait(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      yield;
      checks.stampedEachTick &&= stamp(world, player).tick === world.time - 1;
    }
  }
  yield* wait(10);
  let note = 0;
  for (const [name, write] of Object.entries(writers)) {
    checks[name] = true;
    // Seven ticks apart, the writes fall on each tick between two updates of the field.
    for (let round = 0; round < 5; round++) {
      write(++note);
      yield* wait(7);
      checks[name] &&= memory().note === note;
    }
  }
  world.type(player, 'global.parses = 0');
  yield* wait(50);
  world.type(player, 'console.log(`parses: ${parses}`)');
  yield;
  checks.quietTicksParseNothing = log(player).includes('parses: 0');

  // The engine cannot save this, and drops the tick. The loader must not keep it either.
  world.type(player, 'Memory.note = 1n');
  yield;
  yield* wait(10);
  checks.outlivesWhatCannotBeSaved = memory().note === note && stamp(world, player).state === 'ticking';
});
