'use strict';
// A nest with high `expand` and the GCL for it founds another by itself. Only the parent's building is hurried.
const { owned, finishSites, setLevel, fund } = require('engine/stage');

let begun = 0;

exports.setup = (world, player) => setLevel(world, world.controller(player.home), 4);

exports.tick = async (world, elapsed, player) => {
  for (const { spawning } of owned(world, player, 'spawn')) if (spawning) spawning.spawnTime = world.time;
  if (elapsed < 150) await finishSites(world, player);
  if (elapsed === 5) world.type(player, `ants.pin("${player.home}", "expand", 45, 5000)`);
  fund(world, player, 0);
  const [site] = owned(world, player, 'constructionSite').filter(({ structureType }) => structureType === 'spawn');
  // Once pioneers have shown that they can feed themselves and build, the rest of the spawn is given.
  if (site?.progress > 1000 && !begun) [begun, site.progress] = [elapsed, site.progressTotal - 100];
  return owned(world, player, 'spawn').length > 1 ? 'stop' : undefined;
};

exports.result = (world, player) => {
  const nests = owned(world, player, 'spawn').map(({ room }) => room);
  return { passed: new Set(nests).size === 2, nests, begun };
};
