'use strict';
// This Node refuses a wasm from the future with the CompileError that an old Node gives for ours.
const { log } = require('./loader');

const lines = [];

exports.setup = (world, player) => {
  const modules = world.modules(player);
  const wasm = Buffer.from(modules.bot.binary, 'base64');
  wasm[4] = 99;
  world.upload(player, { ...modules, bot: { binary: wasm.toString('base64') } });
};

exports.tick = (world, elapsed, player) => {
  lines.push(...log(player), ...(player.last.error ? [player.last.error] : []));
  if (elapsed === 20) return 'stop';
};

exports.result = () => lines;
