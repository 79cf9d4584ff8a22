'use strict';
// The driver sends a player's whole code into the isolate on every tick, which for a wasm bot is half the tick's time.
const ivm = require('isolated-vm');
const _ = require('lodash');

/**
 * Has the driver's reads of code give handles that arrive in the isolate as the same strings, with no copy made.
 * @param {any} remote what the engine calls for `users.code`
 * @param {{ select: (query: object) => import('./store').Doc[] }} collection
 */
function shareCode(remote, collection) {
  /** @type {WeakMap<object, Record<string, () => unknown>>} */
  const shared = new WeakMap();
  /** @type {(module: string | { binary: string }) => () => unknown} */
  const share = module => {
    const text = new ivm.ExternalCopy(typeof module === 'string' ? module : module.binary);
    return () => (typeof module === 'string' ? text.copyInto() : { binary: text.copyInto() });
  };
  remote.findOne = async (/** @type {object} */ query) => {
    const [code] = collection.select(query);
    if (!code) return null;
    if (!shared.has(code.modules)) shared.set(code.modules, _.mapValues(code.modules, share));
    return { ...code, modules: _.mapValues(shared.get(code.modules), (/** @type {() => unknown} */ handle) => handle()) };
  };
}

module.exports = { shareCode };
