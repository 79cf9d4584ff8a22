'use strict';
// An operator that the player made is left alone until the setting allows its use. Then it is spawned, enables the
// room, uses its powers and is renewed. Nothing is learnt.
const { goals } = require('./works');

const [GENERATE_OPS, OPERATE_EXTENSION, REGEN_SOURCE, OPERATE_FACTORY] = [1, 6, 13, 19];
const LEVEL = 12;
const ALLOWED_AT = 60;
const used = id => ({ one }) => one('powerCreep')?.actionLog?.power?.id === id;
const roster = ({ world }) => world.collections['users.power_creeps'].select();

module.exports = goals({
  ready({ world, player, one }) {
    player.user.power = 1000 * 40 ** 2;
    const powers = Object.fromEntries([GENERATE_OPS, OPERATE_EXTENSION, REGEN_SOURCE, OPERATE_FACTORY].map(id => [id, { level: 1 }]));
    world.collections['users.power_creeps'].add({
      user: player.id, name: 'Zoë <b>', className: 'operator', level: LEVEL, hitsMax: 13_000, store: {},
      storeCapacity: 1300, spawnCooldownTime: 0, powers,
    });
    one('factory').level = 1;
    Object.assign(one('storage').store, { ops: 1000, U: 1000, Z: 1000, utrium_bar: 500, zynthium_bar: 500 });
  },
  tick({ world, player, one, all }, since, met) {
    if (since === ALLOWED_AT) world.type(player, "ants.tune('usePowerCreeps', true)");
    if (since === met.regenerated + 1) all('extension').forEach(({ store }) => (store.energy = 0));
    if (since === met.composite + 1) one('powerCreep').ageTime = world.time + 300;
  },
  events: ['ops', 'regenerated', 'extensions', 'composite'],
  checks: {
    ops: used(GENERATE_OPS),
    regenerated: used(REGEN_SOURCE),
    extensions: used(OPERATE_EXTENSION),
    composite: ({ one }) => one('factory').store.composite > 0,
    renewed: ({ world, one }, since, met) => since > met.composite + 1 && one('powerCreep').ageTime > world.time + 4000,
  },
  nevers: {
    levelsSpent: stage => roster(stage).length !== 1 || roster(stage)[0].level !== LEVEL,
    spawnedUnasked: ({ one }, since) => since <= ALLOWED_AT && Boolean(one('powerCreep')),
  },
});
