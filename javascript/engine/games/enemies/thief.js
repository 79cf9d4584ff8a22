'use strict';
/* global FIND_DROPPED_RESOURCES, FIND_STRUCTURES, Game, _ */
// Runs inside the game. Each creep takes energy from a pile or container in its room: the first from the fullest, the
// next from the second.

/** @param {Record<string, any>} stock */
const energyOf = stock => (stock.store ? stock.store.energy : stock.energy) || 0;

module.exports.loop = () => Object.values(Game.creeps).forEach((creep, rank) => {
  const stocks = _.sortBy([...creep.room.find(FIND_DROPPED_RESOURCES), ...creep.room.find(FIND_STRUCTURES)].filter(energyOf), energyOf).reverse();
  const stock = creep.pos.findInRange(stocks, 1)[0] || Game.getObjectById(creep.memory.stock) || stocks[rank] || stocks[0];
  if (!stock) return;
  creep.memory.stock = stock.id;
  if (!creep.pos.isNearTo(stock)) creep.moveTo(stock, { range: 1, maxRooms: 1 });
  else if (stock.store) creep.withdraw(stock, 'energy');
  else creep.pickup(stock);
});
