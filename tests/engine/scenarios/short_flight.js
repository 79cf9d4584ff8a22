'use strict';
// For the live page: once a raid has come, a nuke in flight lands within a few ticks.
const FLIGHT_TICKS = 30;

exports.tick = world => {
  if (world.objects.select({ type: 'creep', user: '2' }).length === 0) return;
  for (const nuke of world.objects.select({ type: 'nuke' })) nuke.landTime = Math.min(nuke.landTime, world.time + FLIGHT_TICKS);
};
