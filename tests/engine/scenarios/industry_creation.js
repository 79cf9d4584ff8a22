'use strict';
// Free power levels are left alone until the setting is turned on, and then become an operator at work.
const { goals, did } = require('./works');

const ALLOWED_AT = 60;
const roster = ({ world }) => world.collections['users.power_creeps'].select();

module.exports = goals({
  setup({ player }) {
    player.user.power = 1000 * 3 ** 2;
  },
  ready() {},
  tick({ world, player }, since) {
    if (since === ALLOWED_AT) world.type(player, "ants.tune('createPowerCreeps', true)");
  },
  events: ['atWork'],
  checks: {
    taught: stage => roster(stage)[0]?.level === 2,
    atWork: ({ all }) => did(all('powerCreep'), 'power'),
  },
  nevers: { unasked: (stage, since) => since <= ALLOWED_AT && roster(stage).length > 0 },
});
