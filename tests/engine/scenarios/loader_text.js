'use strict';
// A name that no signal may have goes into the wasm with the settings, and comes back in the complaint.
// The codec alone is then held against Node's, inside the game, on every plane of Unicode.
const { log } = require('./loader');

const NAME = 'Zoë蟻𐐷';
const points = Array.from({ length: 12_000 }, (_, i) => (i * 92) % 0x110000);
const SAMPLE = `\ufeff${String.fromCodePoint(...points, 0x7f, 0x80, 0x7ff, 0x800, 0xffff, 0x10000, 0x10ffff)}`;

exports.setup = (world, player) => {
  const modules = world.modules(player);
  const settings = `${modules.settings}
    const settings = JSON.parse(module.exports.settings);
    settings.swarm.customSignals = [${JSON.stringify(NAME)}];
    module.exports.settings = JSON.stringify(settings);`;
  world.upload(player, { ...modules, settings, sample: `module.exports = ${JSON.stringify(SAMPLE)};` });
  world.type(player, `const { TextDecoder, TextEncoder } = require('text');
    const bytes = new TextEncoder().encode(require('sample'));
    Memory.codec = { bytes: bytes.join(), text: new TextDecoder().decode(bytes) }; 0`);
};

exports.tick = () => 'stop';

exports.result = (world, player) => {
  const { codec } = JSON.parse(world.memory(player));
  const checks = {
    encodes: codec.bytes === Buffer.from(SAMPLE).join(),
    decodes: codec.text === SAMPLE.toWellFormed(),
    crosses: log(player).some(line => line.includes(NAME)),
  };
  return { passed: Object.values(checks).every(Boolean), checks };
};
