'use strict';
// Waves of rising strength against a level 8 nest. Each must die, with nothing vital lost and no safe mode spent.
const { owned, land } = require('engine/stage');
const { alive, raider, raise, script, until } = require('./fortress');

const medic = { 'tough:XGHO2': 10, 'heal:XLHO2': 30, 'move:XZHO2': 10 };
const boosted = weapon => ({ 'tough:XGHO2': 10, [weapon]: 30, 'move:XZHO2': 10 });
const WAVES = {
  scout: [{ move: 1 }],
  invaders: [
    { tough: 16, move: 25, ranged_attack: 3, work: 4, attack: 2 },
    { move: 25, heal: 25 },
  ],
  plainDuo: [
    { attack: 25, move: 25 },
    { heal: 25, move: 25 },
  ],
  boostedDuo: [boosted('work:XZH2O'), medic],
  boostedFour: [boosted('attack:XUH2O'), boosted('ranged_attack:XKHO2'), medic, medic],
};

module.exports = script(async function* ({ world, player, checks, figures }) {
  yield* raise(world, player, { [player.home]: 8 });
  const vitals = owned(world, player, { $in: ['spawn', 'tower', 'storage', 'terminal'] });
  for (const [name, bodies] of Object.entries(WAVES)) {
    const group = land(world, player.home, bodies, name === 'invaders' ? '2' : raider(world).id);
    figures[name] = yield* until(700, () => alive(world, group).length === 0);
    checks[name] = figures[name] !== null && alive(world, vitals).length === vitals.length;
  }
  checks.noSafeMode = world.controller(player.home).safeModeAvailable === 1;
});
