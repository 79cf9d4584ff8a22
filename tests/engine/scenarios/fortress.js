'use strict';
// What the scenarios of defence and war share: a grown nest in a hundred ticks, enemies, and a script of steps.
const { enemy } = require('engine/games/game');
const { alive, annex, hurry, owned, scripted } = require('engine/stage');

Object.assign(exports, require('engine/steps'), { alive, annex, hurry, scripted });

exports.swarm = (world, player, room = player.home) => JSON.parse(world.memory(player)).rooms?.[room]?.swarm;
exports.log = player => (player.last.console?.log ?? []).map(({ message }) => message);
exports.inRoom = (world, player, room, type) => world.objects.select({ user: player.id, room, type });
exports.ants = (world, player, caste) =>
  owned(world, player, 'creep').filter(({ name }) => name.startsWith(`${caste}_`));
exports.stranger = (world, username = 'stranger') => world.collections.users.add({ username, active: 0, cpu: 0 })._id;

/** Its creeps keep together and break their way to a spawn. */
exports.raider = world => enemy(world, 'raider');

/** Puts every top boost for war in each storage. */
exports.arm = (world, player) =>
  owned(world, player, 'storage').forEach(({ store }) => {
    ['XUH2O', 'XKHO2', 'XLHO2', 'XZH2O', 'XZHO2', 'XGHO2'].forEach(boost => (store[boost] = 12_000));
  });

/** One step, which gives the lines of `ants.why(room)` about campaigns. */
exports.campaign = function* (world, player, room) {
  world.type(player, `ants.why("${room}")`);
  yield;
  return (player.last.console?.results ?? [])
    .join('')
    .split(/\n|<br>/)
    .filter(line => line.includes('Campaign'))
    .join('\n');
};

/** Changes the deployed settings, as a new deploy would. */
exports.configure = (world, player, change) => {
  const modules = world.modules(player);
  const module = {};
  new Function('module', modules.settings)(module);
  const settings = JSON.parse(module.exports.settings);
  change(settings);
  const exported = JSON.stringify({ ...module.exports, settings: JSON.stringify(settings) });
  world.upload(player, { ...modules, settings: `module.exports = ${exported};` });
};
