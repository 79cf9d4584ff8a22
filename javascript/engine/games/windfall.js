'use strict';
// A lean nest is given a large stock of energy, halfway through the game.
const { gift } = require('./gift');

module.exports = gift([500, 600]);
