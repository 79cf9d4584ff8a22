'use strict';
// In deploy.toml: script.module = "javascript/example" and script.prefix = "my_".

/** @param {import('./colony').Colony} colony */
exports.loop = colony => {
  for (const creep of /** @type {any[]} */ (Object.values(Game.creeps))) {
    if (creep.name.startsWith('my_')) creep.say('mine');
  }
  if (Game.time % 100 !== 0) return;
  for (const room of /** @type {any[]} */ (Object.values(Game.rooms))) {
    const { peril = 0 } = colony.scents(room.name);
    // An order that stands already is refused, so it is safe to give it again.
    if (peril > 60 && !(room.controller && room.controller.my)) colony.command('guard', room.name);
    if (room.storage && room.storage.store.energy > 800000) colony.lay(room.name, 'upgrade', 20);
  }
};
