'use strict';
// As `windfall`, but the gift comes after a lean spell of a whole generation of ants.
const { gift } = require('./gift');

module.exports = gift([1350, 1450]);
