'use strict';
// A mod that stops the server's timed chores. One of them now and then crashes its backend, and others add random NPCs.
module.exports = config => {
  if (config.cronjobs) config.cronjobs = {};
};
