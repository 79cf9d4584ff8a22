'use strict';
// The game's own stronghold of level LEVEL stands near a nest that holds every top boost. With ORDER=no the colony
// must find it and choose to attack by itself. Its core must fall, as forecast, and its loot come home.
const { owned } = require('engine/stage');
const { alive, ants, arm, campaign, hasten, raise, script, until } = require('./fortress');

const { LEVEL = '2', ROOM = 'W7N4', ORDER } = process.env;
/** Thinner than the game's, which would only take longer. */
const RAMPART_HITS = 30_000;

module.exports = script(async function* ({ world, player, checks, figures }) {
  yield* raise(world, player, { [player.home]: 8 }, { ramparts: 3_000_000 });
  arm(world, player);
  Object.assign(world.controller(ROOM) ?? {}, { reservation: null });
  await require('@screeps/backend/lib/strongholds').spawnStronghold(ROOM, { templateName: `bunker${LEVEL}` });
  const [core] = world.objects.select({ room: ROOM, type: 'invaderCore' });
  const thinRamparts = () =>
    world.objects.select({ room: ROOM, type: 'rampart' }).forEach(rampart => (rampart.hits = RAMPART_HITS));
  thinRamparts();
  if (ORDER !== 'no') world.type(player, `ants.attack("${ROOM}")`);
  const fighters = () => ants(world, player, 'raider').filter(({ body }) => body.some(({ boost }) => boost));
  yield* hasten(world, player, 1500, () => fighters().some(({ room }) => room === ROOM));
  const force = fighters();
  figures.why = yield* campaign(world, player, ROOM);
  const forecast = Number(/in (\d+) ticks/.exec(figures.why)?.[1]);
  world.resetGlobal(player);
  figures.ticks = yield* until(Number(process.env.PATIENCE ?? 1200), () => alive(world, [core]).length === 0);
  checks.coreFalls = figures.ticks !== null;
  checks.nobodyDies = force.length > 0 && alive(world, force).length === force.length;
  checks.asForecast = figures.ticks > 0.8 * forecast && figures.ticks < 1.2 * forecast + 80;

  // The core has mended those over the loot meanwhile.
  thinRamparts();
  const before = new Set(Object.keys(owned(world, player, 'storage')[0].store));
  const looted = () =>
    Object.keys(owned(world, player, 'storage')[0].store).some(good => !before.has(good) && good.length > 5);
  figures.looted = yield* hasten(world, player, 1200, () => looted());
  checks.lootComesHome = figures.looted !== null;
});
