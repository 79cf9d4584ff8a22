'use strict';
// A young nest two rooms from a grown one is attacked by more than it can beat, and has no safe mode.
// With DIFFUSION=off no scent leaves its room. The result tells whether its spawn stood.
const { land, setLevel } = require('engine/stage');
const { alive, annex, ants, configure, inRoom, raider, raise, script, until } = require('./fortress');

const YOUNG = 'W7N4';

module.exports = script(async function* ({ world, player, figures }) {
  if (process.env.DIFFUSION === 'off') configure(world, player, settings => (settings.swarm.diffusible = []));
  annex(world, player, YOUNG);
  yield* raise(world, player, { [player.home]: 6, [YOUNG]: 2 }, { energy: 60_000, ramparts: 120_000 });
  const controller = world.controller(YOUNG);
  setLevel(world, controller, 2);
  controller.safeModeAvailable = 0;
  const [spawn] = inRoom(world, player, YOUNG, 'spawn');
  const attackers = land(
    world,
    YOUNG,
    [
      { tough: 6, attack: 10, move: 16 },
      { heal: 10, move: 10 },
    ],
    raider(world).id,
  );
  const helpers = new Set();
  // Every nest without a tower gets one guard at its controller, alarm or not.
  const guardPost = `_${YOUNG}-${controller.x}-${controller.y}_`;
  figures.ticks = yield* until(900, () => {
    ants(world, player, 'soldier')
      .filter(({ name }) => name.startsWith(`soldier_${player.home}_`) && !name.includes(guardPost))
      .forEach(({ name }) => helpers.add(name));
    return alive(world, attackers).length === 0 || alive(world, [spawn]).length === 0;
  });
  Object.assign(figures, {
    stood: alive(world, [spawn]).length === 1,
    attackersLeft: alive(world, attackers).length,
    helpers: helpers.size,
  });
});
