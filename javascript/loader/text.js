'use strict';
// The game has no TextEncoder or TextDecoder. These cover what the wasm's glue asks of them.

const REPLACEMENT = 0xfffd;
/** Arguments passed to one call, well under the stack's limit. */
const CHUNK = 8192;

class TextEncoder {
  /** @param {string} text */
  encode(text) {
    const bytes = new Uint8Array(text.length * 3);
    return bytes.subarray(0, this.encodeInto(text, bytes).written);
  }

  /**
   * @param {string} text
   * @param {Uint8Array} bytes has room for three bytes a character
   */
  encodeInto(text, bytes) {
    let written = 0;
    for (let read = 0; read < text.length; read++) {
      let point = /** @type {number} */ (text.codePointAt(read));
      if (point < 0x80) {
        bytes[written++] = point;
        continue;
      }
      if (point > 0xffff) read++;
      else if (point >= 0xd800 && point <= 0xdfff) point = REPLACEMENT;
      let trailing = point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
      bytes[written++] = (0xff80 >> trailing) | (point >> (6 * trailing));
      while (trailing--) bytes[written++] = 0x80 | ((point >> (6 * trailing)) & 0x3f);
    }
    return { read: text.length, written };
  }
}

/** @param {Uint8Array | Uint16Array} units */
function fromUnits(units) {
  if (units.length <= CHUNK) return Reflect.apply(String.fromCharCode, null, units);
  let text = '';
  for (let at = 0; at < units.length; at += CHUNK) text += fromUnits(units.subarray(at, at + CHUNK));
  return text;
}

class TextDecoder {
  /**
   * @param {Uint8Array} [bytes] a Rust string, so valid UTF-8
   * @returns {string}
   */
  decode(bytes) {
    if (!bytes) return '';
    let at = 0;
    while (at < bytes.length && bytes[at] < 0x80) at++;
    if (at === bytes.length) return fromUnits(bytes);
    const units = new Uint16Array(bytes.length);
    let length = 0;
    for (at = 0; at < bytes.length; ) {
      const lead = bytes[at++];
      let trailing = lead < 0x80 ? 0 : lead < 0xe0 ? 1 : lead < 0xf0 ? 2 : 3;
      let point = trailing ? lead & (0x3f >> trailing) : lead;
      while (trailing--) point = (point << 6) | (bytes[at++] & 0x3f);
      if (point > 0xffff) units[length++] = 0xd7c0 + (point >> 10);
      units[length++] = point > 0xffff ? 0xdc00 | (point & 0x3ff) : point;
    }
    return fromUnits(units.subarray(0, length));
  }
}

module.exports = { TextDecoder, TextEncoder };
