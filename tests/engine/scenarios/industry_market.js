'use strict';
// A rich account sells its glut and buys a missing reagent within the cap, across resets, and takes no bad offer.
const { goals, openMarket } = require('./works');

const CAP = 50_000;
const entries = ({ world }, type) => world.collections['users.money'].select({ type });
const traded = (stage, type, resource) => entries(stage, type).some(({ market }) => market.resourceType === resource);
const promised = ({ world, player }) => world.collections['market.orders'].select({ user: player.id, type: 'buy' })
  .reduce((sum, { price, remainingAmount }) => sum + (price / 1000) * remainingAmount, 0);
const spent = stage => promised(stage) - entries(stage, { $in: ['market.buy', 'market.fee'] }).reduce((sum, { change }) => sum + change, 0);
let purchases = 0;

module.exports = goals({
  setup({ world, player }) {
    player.user.money = 5e6 * 1000;
    const fair = [['buy', 'K', 9.5], ['sell', 'H', 10], ['sell', 'O', 10], ['sell', 'X', 10]];
    const unfair = [['buy', 'K', 1], ['buy', 'L', 2], ['sell', 'U', 40], ['sell', 'Z', 1], ['sell', 'energy', 50]];
    openMarket(world, 'W10N0', [...fair, ...unfair], { K: 10, L: 10, H: 10, O: 10, X: 10, U: 10, energy: 1 });
  },
  ready({ one }) {
    Object.assign(one('storage').store, { K: 26_000, L: 40_000 });
  },
  tick(stage) {
    const count = entries(stage, 'market.buy').length;
    if (count > purchases) stage.world.resetGlobal(stage.player);
    purchases = count;
  },
  checks: {
    sold: stage => traded(stage, 'market.sell', 'K'),
    bought: stage => traded(stage, 'market.buy', 'H'),
    capReached: stage => spent(stage) > CAP * 0.9,
    heldThere: (_, since, met) => since > met.capReached + 200,
  },
  nevers: {
    overTheCap: stage => spent(stage) > CAP,
    soldCheap: stage => entries(stage, 'market.sell').some(({ market }) => market.price < 7),
    boughtDearOrBlind: stage => ['U', 'Z', 'energy'].some(resource => traded(stage, 'market.buy', resource)),
  },
});
