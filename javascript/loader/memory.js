'use strict';
// Keeps Memory from tick to tick. The engine would parse and save all of it on every tick that reads any of it; here
// it is parsed only after someone else has had it, and saved only on a tick that used it.

const MOST_CHARACTERS = 2 * 1024 * 1024;

/** @type {Record<string, any>} */
let value = {};
/** The text of `value` as it was last saved, and its parts before and after the stamp. */
let saved = '';
let around = ['', ''];
/** Whether `value` may differ from that text. */
let used = true;

/** @param {unknown} value */
const isRecord = value => typeof value === 'object' && value !== null && !Array.isArray(value);

/** The engine saves whatever `_parsed` holds once the console has had its turn, unless it was given text since. */
function use() {
  used = true;
  if (RawMemory.get() === saved) RawMemory._parsed = value;
  return value;
}

/**
 * Call before anything else in a tick. Returns whether Memory may have been edited since `close`.
 * @param {(text: string) => void} say
 */
function open(say) {
  const edited = used || RawMemory._parsed !== undefined || RawMemory.get() !== saved;
  if (edited) {
    const sound = isRecord(Memory);
    if (!sound) say('Formicary: Memory was not a JSON object, so it starts again empty.');
    value = sound ? Memory : {};
    saved = RawMemory.get();
    use();
  }
  Object.defineProperty(global, 'Memory', { get: use, configurable: true, enumerable: true });
  return edited;
}

/**
 * Saves Memory, with `stamp` as `Memory.formicary.loader`.
 * @param {object} stamp
 */
function close(stamp) {
  if (!isRecord(value.formicary)) value.formicary = {};
  value.formicary.loader = stamp;
  const stampText = JSON.stringify(stamp);
  if (used) {
    const text = JSON.stringify(value);
    // The stamp holds this tick's time, so no copy that a player keeps can be taken for it.
    const at = text.indexOf(stampText);
    around = [text.slice(0, at), text.slice(at + stampText.length)];
  }
  const text = around[0] + stampText + around[1];
  // `set` would throw. The engine's own save drops so much without a fault, and the tick goes on.
  if (text.length > MOST_CHARACTERS) return;
  RawMemory.set((saved = text));
  used = false;
}

module.exports = { open, close };
