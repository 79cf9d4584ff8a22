'use strict';
// The module of `orders.rs` runs beside the bot: it moves its own creep, lays a scent, gives an order and throws.
const { ok, match } = require('assert').strict;
const { owned } = require('engine/stage');
const { scenario } = require('./script');

module.exports = scenario(function* ({ world, player, shown, wait, type, memory }) {
  const pet = Object.assign(world.addCreep({ user: player.id, room: player.home, x: 20, y: 20, parts: ['work', 'move'] }), { name: 'my_pet' });
  yield* wait(60);
  ok(memory().ran > 50 && memory().smelt > 20, JSON.stringify(memory()));
  ok(pet.x === 20 && pet.y === 20 && pet.actionLog.say, 'the bot moved a creep that is not its own');
  ok(owned(world, player, 'creep').length > 1, 'the colony stopped');
  match(shown.join('\n'), /Your script failed \(1 since the last reset\): Error: on purpose\n.*own_main:7/);
  match(yield* type('ants.orders()'), /avoid W1N1/);
  match(yield* type('ants.status()'), /Your script takes [\d.]+ CPU a tick more, and has had \d+ errors. The last: Error: on purpose/);
});
