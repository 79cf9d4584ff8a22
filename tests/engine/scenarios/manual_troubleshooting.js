'use strict';
module.exports = require('./manual')('troubleshooting.md');
