'use strict';
// A rich nest feeds a poor one, and sends it the reagents and power that it lacks.
const { goals } = require('./works');

const POOR = 'W7N3';
const sent = ({ world }, query) => world.collections.transactions.select(query);
const got = resourceType => stage => sent(stage, { to: POOR, resourceType }).length > 0;

module.exports = goals({
  others: [POOR],
  ready({ one }) {
    Object.assign(one('storage').store, { energy: 400_000, H: 20_000, power: 2000 });
    one('storage', POOR).store.energy = 20_000;
    one('terminal', POOR).store.energy = 0;
  },
  tick({ one }, since, met) {
    // Only a nest with energy to spare has a use for power.
    if (met.stored) one('storage', POOR).store.energy = 135_000;
  },
  checks: {
    energy: got('energy'),
    reagent: got('H'),
    power: got('power'),
    stored: ({ one }) => one('storage', POOR).store.energy > 40_000,
  },
  nevers: { sentBack: (stage, since) => sent(stage, { from: POOR }).some(({ time }) => time > stage.world.time - since) },
});
