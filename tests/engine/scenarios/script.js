'use strict';
// Lets a scenario be written as a story: a generator that yields once for each tick that it waits.

/** `story` gets a player at the console, and fails by throwing. */
exports.scenario = story => {
  let steps, failure;
  let passed = false;
  return {
    tick(world, _elapsed, player) {
      steps ??= story(atConsole(world, player));
      try {
        passed = steps.next().done;
      } catch (error) {
        failure = error.stack;
      }
      return passed || failure ? 'stop' : undefined;
    },
    result: () => ({ passed, failure }),
  };
};

function atConsole(world, player) {
  /** Everything that the console has shown, results as the HTML that they are. */
  const shown = [];
  function* wait(ticks) {
    for (let tick = 0; tick < ticks; tick++) {
      yield;
      const { log = [], results = [] } = player.last.console ?? {};
      shown.push(...log.map(({ message }) => message), ...results, ...(player.last.error ? [player.last.error] : []));
    }
  }
  /** Gives what the console shows in the ticks after. */
  function* type(expression, ticks = 1) {
    const from = shown.length;
    world.type(player, expression);
    yield* wait(ticks);
    return shown.slice(from).join('\n');
  }
  return { world, player, shown, wait, type, memory: () => JSON.parse(world.memory(player)) };
}
