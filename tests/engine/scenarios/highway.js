'use strict';
// A power bank and a deposit lie on the highway next door. The observer finds them, and both come home.
const { goals } = require('./works');

const POWER = 2000;
const held = ({ all }, resource) => [...all('storage'), ...all('terminal'), ...all('powerSpawn')].reduce((sum, { store }) => sum + (store[resource] || 0), 0);

/** A tile with open ground all round it, looking from one row of the room. */
function clearing(world, room, row) {
  const open = (x, y) => [-1, 0, 1].every(dx => [-1, 0, 1].every(dy => !world.isWall(room, x + dx, y + dy)));
  for (let y = row; ; y++) for (let x = 35; x > 5; x--) if (open(x, y)) return { room, x, y };
}

module.exports = goals({
  ready({ world, player }) {
    const room = player.home.replace(/^W9/, 'W10');
    const decayTime = world.time + 5000;
    // A tenth of a real bank's hits, to save time.
    world.objects.add({ type: 'powerBank', ...clearing(world, room, 15), store: { power: POWER }, hits: 2e5, hitsMax: 2e6, decayTime });
    world.objects.add({ type: 'deposit', ...clearing(world, room, 30), depositType: 'silicon', harvested: 0, decayTime });
    world.driver.activateRoom(room);
  },
  tick({ world, player }, since) {
    if (since === 5) world.type(player, `ants.pin("${player.home}", "expand", 50, 5000)`);
  },
  checks: {
    powerHome: stage => held(stage, 'power') + (stage.player.user.power || 0) > POWER * 0.9,
    depositHome: stage => held(stage, 'silicon') > 0,
  },
});
