'use strict';
// What the loader's scenarios share.
exports.stamp = (world, player) => JSON.parse(world.memory(player)).formicary?.loader;
exports.log = player => (player.last.console?.log ?? []).map(({ message }) => message);

/** Runs `global.sabotage()` inside each call of the wasm's `tick`, from the first function that it imports. */
exports.SABOTEUR = `
  const RealInstance = WebAssembly.Instance;
  WebAssembly.Instance = function (module, imports) {
    let armed = false;
    for (const group of Object.values(imports)) {
      for (const [name, real] of Object.entries(group)) {
        if (typeof real !== 'function') continue;
        group[name] = (...args) => {
          if (armed && global.sabotage) { armed = false; global.sabotage(); }
          return real(...args);
        };
      }
    }
    const { exports } = new RealInstance(module, imports);
    return { exports: { ...exports, tick: (...args) => { armed = true; return exports.tick(...args); } } };
  };`;

/** Runs `code` at each global reset, before the loader. */
exports.prepend = (world, player, code) => {
  const modules = world.modules(player);
  world.upload(player, { ...modules, loader: modules.main, main: `${code}\nmodule.exports = require('loader');` });
};
