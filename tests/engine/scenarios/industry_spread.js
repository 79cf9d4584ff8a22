'use strict';
// A market whose bid is 7.5 and whose ask is 11, where a customer takes the cheapest offer every 50 ticks. The glut must
// fetch 15% more than the bid would pay, after fees and through resets, and the player's own order stays as it is.
const { scripted } = require('engine/stage');
const { goals, openMarket } = require('./works');

const [BID, GLUT, SHOP] = [7.5, 6000, 'W7N3'];
const CUSTOMER = `module.exports.loop = () => {
  const [cheapest] = _.sortBy(Game.market.getAllOrders({ type: 'sell', resourceType: 'K' }).filter(it => it.amount > 0), 'price');
  if (Game.time % 50 === 0) Game.market.deal(cheapest.id, Math.min(600, cheapest.amount), '${SHOP}');
};`;
const money = ({ world, player }) => world.collections['users.money'].select({ user: player.id });
const sold = stage => money(stage).filter(({ type }) => type === 'market.sell').reduce((sum, it) => sum + it.market.amount, 0);
const earned = stage => money(stage).reduce((sum, { change }) => sum + change, 0);
const orders = ({ world, player }) => world.collections['market.orders'].select({ user: player.id });
let own;

module.exports = goals({
  setup({ world, player }) {
    player.user.money = 1e6 * 1000;
    openMarket(world, 'W10N0', [['buy', 'K', BID], ['sell', 'K', 11]], { K: 10, energy: 1 });
  },
  ready({ world, player, one }) {
    const customer = scripted(world, 'customer', CUSTOMER);
    customer.user.money = 1e7 * 1000;
    Object.assign(world.controller(SHOP), { user: customer.id, level: 8, downgradeTime: 1e9, reservation: null });
    const terminal = { type: 'terminal', hits: 3000, hitsMax: 3000, storeCapacity: 300_000, store: { energy: 50_000 } };
    world.objects.add({ ...terminal, room: SHOP, ...world.openSpot(SHOP), user: customer.id });
    one('storage').store.K = 20_000 + GLUT;
    const amounts = { amount: 0, remainingAmount: 500, totalAmount: 500, created: world.time };
    own = world.collections['market.orders'].add({ user: player.id, type: 'sell', resourceType: 'K', price: 50_000, roomName: player.home, ...amounts });
  },
  tick({ world, player }, since) {
    if (since % 170 === 0) world.resetGlobal(player);
  },
  checks: {
    sold: stage => sold(stage) >= GLUT - 500,
    paidBetter: stage => sold(stage) >= GLUT - 500 && earned(stage) >= 1.15 * BID * sold(stage),
  },
  nevers: {
    touchedThePlayers: stage => !orders(stage).some(({ _id, price }) => _id === own._id && price === 50_000),
    postedTwice: stage => orders(stage).filter(it => it.resourceType === 'K' && it.remainingAmount > 0).length > 2,
  },
});
