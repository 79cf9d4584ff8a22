'use strict';
// An ally asks, without end, for energy and for soldiers. It gets both, within the budget, and reads our requests.
const { setLevel } = require('engine/stage');
const { ants, configure, hurry, raise, script, scripted, until } = require('./fortress');

const ROOM = 'W6N2';
const BUDGET = 12_000;
const requests = {
  resource: [null, 7, { roomName: ROOM, resourceType: 'energy', amount: 1e12, priority: 0.5 }],
  defense: [{ roomName: ROOM, priority: 9 }],
};
const ALLY = `module.exports.loop = () => {
  RawMemory.segments[90] = ${JSON.stringify(JSON.stringify({ requests }))};
  RawMemory.setPublicSegments([90]);
  RawMemory.setActiveForeignSegment('player', 90);
  Memory.heard = RawMemory.foreignSegment && RawMemory.foreignSegment.data;
};`;

module.exports = script(async function* ({ world, player, checks, figures }) {
  const ally = scripted(world, 'Friend', ALLY);
  setLevel(world, Object.assign(world.controller(ROOM), { user: ally.id }), 6);
  const terminal = world.objects.add({
    type: 'terminal',
    room: ROOM,
    ...world.openSpot(ROOM),
    user: ally.id,
    hits: 3000,
    hitsMax: 3000,
    store: { energy: 0 },
    storeCapacity: 300_000,
  });
  yield* raise(world, player, { [player.home]: 6 }, { ramparts: 400_000 });
  world.objects.select({ type: 'terminal', user: player.id })[0].store.energy = 25_000;
  configure(world, player, settings =>
    Object.assign(settings, { allies: ['Friend'], war: { ...settings.war, allyBudget: BUDGET } }),
  );
  const soldiers = new Map();
  yield* until(500, () => {
    hurry(world, player);
    ants(world, player, 'soldier').forEach(it => soldiers.set(it.name, it));
  });
  const cost = ({ body }) => body.reduce((sum, { type }) => sum + world.C.BODYPART_COST[type], 0);
  Object.assign(figures, {
    sent: terminal.store.energy,
    soldiers: [...soldiers.values()].map(it => [it.room, cost(it)]),
  });
  checks.energyArrives = figures.sent >= 2000;
  checks.aSoldierArrives = figures.soldiers.some(([room]) => room === ROOM);
  checks.budgetHolds = figures.soldiers.reduce((sum, [, price]) => sum + price, figures.sent) <= BUDGET;
  checks.ourRequestsAreRead = Array.isArray(JSON.parse(JSON.parse(world.memory(ally)).heard).requests.defense);

  configure(world, player, settings => Object.assign(settings, { allies: [] }));
  yield* until(10, () => false);
  checks.aDeployWithoutAlliesWithdrawsThem = !JSON.parse(world.memory(ally)).heard;
});
