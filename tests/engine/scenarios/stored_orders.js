'use strict';
// A stored world of three grown nests, with orders, missions and slow scents, is taken up where it stopped.
const { doesNotMatch, match, ok } = require('assert');
const { log } = require('./fortress');
const { scenario } = require('./script');

module.exports = scenario(function* ({ player, wait, type, shown, memory }) {
  const loadingLog = log(player);
  yield* wait(3);
  const orders = yield* type('ants.orders()');
  for (const order of [/avoid W2N2/, /walls W8N3 at 4000000/, /keep .*XGH2O/, /mine W7N3 never/]) match(orders, order);
  const missions = yield* type('ants.missions()');
  for (const mission of [/war +W9N2 +18360/, /claiming W8N7 since tick 6550/, /a bank of 2000 power/]) match(missions, mission);
  match(yield* type('ants.why("W8N3")'), /spent 50000 of its cap/);
  ok(memory().rooms.W7N4.swarm.slow.peril > 55);
  doesNotMatch([...shown, ...loadingLog].join('\n'), /afresh|mended|error|not being saved/i);
});
