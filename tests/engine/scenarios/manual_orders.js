'use strict';
module.exports = require('./manual')('orders.md');
