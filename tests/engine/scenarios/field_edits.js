'use strict';
// A player edits the field in Memory in every way, well and badly. The bot has the custom signal `lure`.
const { isDeepStrictEqual } = require('util');

const checks = {};
let messages = [];

/** Yields the number of ticks to let pass. A typed edit runs in one tick and is read in the next. */
function* session(world, player) {
  const memory = () => JSON.parse(world.memory(player));
  const swarm = (room = player.home) => memory().rooms?.[room]?.swarm;
  const home = `Memory.rooms.${player.home}.swarm`;
  const type = expression => { messages = []; world.type(player, expression); };

  while (!memory().rooms) yield 1;
  checks.thereFromTheFirstTick = Object.keys(swarm().pheromones).length === 10 && swarm().posture === 'eco';
  yield 20;

  checks.readOnTheNextTickEveryTime = true;
  for (let round = 0; round < 12; round++) {
    type(`${home}.danger = ${2 + (round % 2)}`);
    yield 2;
    checks.readOnTheNextTickEveryTime &&= swarm().posture === (round % 2 ? 'siege' : 'defensive');
  }

  type(`Memory.rooms.W2N2 = { mine: 1, swarm: { pheromones: { lure: 80 } } }; ${home}.notes = 'kept'; Memory.rooms.junk = null`);
  yield 12;
  const lure = room => swarm(room)?.pheromones.lure ?? 0;
  checks.anyRoomAndCustomSignal = lure('W2N2') > 75 && lure('W2N2') < 80 && messages.length === 0;
  checks.customSignalSpreads = ['W1N2', 'W3N2', 'W2N1', 'W2N3'].some(room => lure(room) > 20);

  for (const slip of ['pheromones.nukeTarget = null', 'pheromones.war = "lots"', 'pheromones = 7', 'posture = "seige"', 'danger = {}']) {
    type(`${home}.${slip}`);
    yield 12;
    const { pheromones, danger, posture } = swarm();
    const sound = [...Object.values(pheromones), danger].every(Number.isFinite) && posture !== 'seige';
    checks[`mends ${slip} with one message`] = sound && messages.length === 1;
  }
  type(`${home}.pheromones.defence = 80`);
  yield 12;
  checks.suggestsOnce = messages.length === 1 && messages[0].includes('did you mean defense');
  checks.otherKeysLeftAlone = swarm().notes === 'kept' && memory().rooms.W2N2.mine === 1 && memory().rooms.junk === null;

  type(`${home}.pins = { build: { value: 77, until: Game.time + 40 } }`);
  yield 10;
  world.resetGlobal(player);
  yield 20;
  checks.pinsAndLevelsSurviveAReset = swarm().pheromones.build === 77 && lure('W2N2') > 55;
  yield 20;
  checks.pinsExpire = swarm().pins === undefined;

  type('Memory.rooms.W2N2.swarm.pheromones.lure = 0; for (const room of Object.values(Memory.rooms)) if (room?.swarm) room.swarm.pheromones.lure = 0');
  yield 12;
  checks.faintRoomsLeaveNothingBehind = isDeepStrictEqual(memory().rooms.W2N2, { mine: 1 }) && !memory().rooms.W1N2;

  type(`Memory.rooms.W3N3 = { swarm: { slow: { peril: 50 } } }; ${home}.pheromones.payoff = 40`);
  yield 2;
  const { slow, pheromones } = swarm();
  checks.slowScentsMoveToTheirKey = slow.payoff > 39 && slow.peril === 0 && !('payoff' in pheromones) && messages.length === 0;
  const written = JSON.stringify(swarm('W3N3'));
  yield 20;
  checks.slowRoomsAreSeldomWritten = JSON.stringify(swarm('W3N3')) === written;
  world.resetGlobal(player);
  yield 4;
  checks.slowScentsDecayAcrossAReset = Math.abs(swarm('W3N3').slow.peril - 50 * 0.5 ** (24 / 3000)) < 0.06;
  type(`Memory.rooms.W3N3.swarm.slow.peril = 0; ${home}.slow.payoff = 0`);
  yield 7;
  checks.slowKeyGoesAtZero = !('slow' in swarm()) && !swarm('W3N3');

  // Whichever tick an edit falls on, the next update has it.
  const crowd = Array.from({ length: 60 }, (_, at) => `W${at % 10}N${5 + Math.floor(at / 10)}`);
  const forCrowd = code => type(`for (const name of ${JSON.stringify(crowd)}) ${code}`);
  forCrowd('Memory.rooms[name] = { swarm: { pheromones: { nukeTarget: 20 } } }');
  yield 2;
  checks.noEditIsLostInACrowd = true;
  for (let level = 25; level < 50; level += 5) {
    forCrowd(`Memory.rooms[name].swarm.pheromones.nukeTarget = ${level}`);
    yield 7;
    const { rooms } = memory();
    const levels = crowd.map(name => rooms[name].swarm.pheromones.nukeTarget);
    checks.noEditIsLostInACrowd &&= levels.every(found => found < level && found > level - 2);
  }

  type('delete Memory.rooms');
  yield 2;
  checks.putBackWhenDeleted = swarm().pheromones.defense > 10 && messages.length === 1;
  yield 60;
}

let steps;
let wakeAt = 0;

exports.tick = (world, elapsed, player) => {
  messages.push(...(player.last.console?.log ?? []).map(line => line.message).filter(line => line.includes('Mended')));
  if (elapsed < wakeAt) return undefined;
  steps ??= session(world, player);
  const { value, done } = steps.next();
  wakeAt = elapsed + value;
  return done ? 'stop' : undefined;
};

exports.result = () => ({ passed: 'putBackWhenDeleted' in checks && Object.values(checks).every(Boolean), checks });
