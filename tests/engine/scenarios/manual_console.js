'use strict';
module.exports = require('./manual')('console.md');
