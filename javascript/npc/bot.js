'use strict';
// Stands in for the wasm module in an NPC package, since a server loads only JavaScript from one.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/**
 * The game has no `atob` or `Buffer`.
 * @param {string} text
 */
function fromBase64(text) {
  const values = new Uint8Array(128);
  for (let value = 0; value < DIGITS.length; value++) values[DIGITS.charCodeAt(value)] = value;
  const padding = text.endsWith('==') ? 2 : Number(text.endsWith('='));
  const bytes = new Uint8Array((text.length / 4) * 3);
  for (let read = 0, written = 0; read < text.length; ) {
    let group = 0;
    for (let digit = 0; digit < 4; digit++) group = (group << 6) | values[text.charCodeAt(read++)];
    bytes[written++] = group >> 16;
    bytes[written++] = group >> 8;
    bytes[written++] = group;
  }
  return bytes.subarray(0, bytes.length - padding);
}

module.exports = fromBase64('@WASM@');
