'use strict';
// One nest with minerals, power and a glut: every craft starts by itself, and a lab's wrong mineral is saved.
const { goals, ants, did, said } = require('./works');

const held = ({ all }, resource) => [...all('storage'), ...all('terminal')].reduce((sum, { store }) => sum + (store[resource] ?? 0), 0);
const boosted = creep => creep.body.filter(({ boost }) => boost === 'XGH2O').length;
let progress;

module.exports = goals({
  ready({ one, all }) {
    Object.assign(one('storage').store, { energy: 450_000, Z: 5000, K: 50_000, XGH2O: 1000, power: 300 });
    for (const lab of all('lab').slice(0, 2)) Object.assign(lab.store, { UO: 400 });
  },
  tick(stage, since, met) {
    if (since === 300) ants(stage, 'upgrader').forEach(upgrader => (upgrader.ageTime = stage.world.time + 1));
    if (met.reacted && !met.explained) stage.world.type(stage.player, `ants.why('${stage.player.home}')`);
    if (met.batteries) stage.one('storage').store.energy = Math.min(stage.one('storage').store.energy, 300_000);
  },
  events: ['reacted', 'batteries', 'bars', 'mineralDug', 'explained', 'linked'],
  checks: {
    wrongMineralCleared: stage => held(stage, 'UO') === 800,
    reacted: ({ all }) => all('lab').filter(({ store }) => store.ZK > 0).length >= 7,
    batteries: ({ one }) => one('factory').store.battery > 0,
    bars: ({ one }) => one('factory').store.keanium_bar > 0,
    power: ({ player }) => player.user.power >= 150,
    mineralDug: ({ world, one }) => one('extractor').cooldown === world.C.EXTRACTOR_COOLDOWN,
    mineralStored: stage => held(stage, stage.world.objects.select({ room: stage.player.home, type: 'mineral' })[0].mineralType) > 0,
    explained: stage => said(stage, 'labs: making', 'factory: making', 'power: processing', 'links:', 'mineral:'),
    linked: ({ all }) => did(all('link'), 'transferEnergy'),
    upgraderBoosted: stage => ants(stage, 'upgrader').some(upgrader => boosted(upgrader) >= 10),
    beyondTheCap({ player }) {
      const before = progress ?? player.user.gcl;
      progress = player.user.gcl;
      return progress - before > 15;
    },
  },
});
