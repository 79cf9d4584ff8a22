'use strict';
// Every ant is dead, the storage is bare, the terminal is full and a lab holds the wrong mineral: spawns come first.
const { goals, ants } = require('./works');

const nursery = ({ all }) => [...all('spawn'), ...all('extension')];
const energy = stage => nursery(stage).reduce((sum, { store }) => sum + store.energy, 0);

module.exports = goals({
  ready(stage) {
    const { world, player, one } = stage;
    world.objects.select({ user: player.id, type: 'creep' }).forEach(creep => world.objects.drop(creep));
    nursery(stage).forEach(cradle => Object.assign(cradle, { spawning: null, store: { energy: 0 } }));
    one('spawn').store.energy = 300;
    one('storage').store = { energy: 0 };
    one('terminal').store = { energy: 100_000, K: 200_000 };
    one('lab').store.UO = 500;
  },
  checks: {
    terminalTapped: ({ one }) => one('terminal').store.energy < 95_000,
    spawnsFilled: stage => energy(stage) >= 2000,
    mining: stage => ants(stage, 'miner').length > 0,
    labCleared: ({ one }) => !one('lab').store.UO,
  },
  nevers: { chemistBeforeMiner: (stage, _, met) => !met.mining && ants(stage, 'chemist').length > 0 },
});
