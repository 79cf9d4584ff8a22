'use strict';
/* global FIND_HOSTILE_CREEPS, Game */
// Runs inside the game. Each tower shoots the nearest stranger.

module.exports.loop = () => {
  for (const tower of Object.values(Game.structures).filter(it => it.structureType === 'tower')) {
    tower.attack(tower.pos.findClosestByRange(FIND_HOSTILE_CREEPS));
  }
};
