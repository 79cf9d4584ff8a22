'use strict';
// Runs in place of any bot while `formicary rollback` puts Memory back. The API takes only 1 MiB of Memory at once and
// 60 segments an hour, and a running bot would write over both. From inside the game there is no such limit.

/**
 * `shard` is null where there is only one. `sweep` empties Formicary's segments: those that their text gives away,
 * and `unmarked`.
 * @type {{ shard: string | null, memory: string, sweep: boolean, unmarked: number[] }}
 */
const { shard, memory, sweep, unmarked } = require('restoring');

const SEGMENTS = 100;
const ACTIVE_SEGMENTS = 10;
const STATS_SEGMENT = 99;

/**
 * @param {number} id
 * @param {string} text
 */
const isOurs = (id, text) =>
  /^(formicary[:-]|\{"formicary":1,)/.test(text) || (id === STATS_SEGMENT && text.includes('"wasmBytes":'));

let unread = sweep ? Array.from({ length: SEGMENTS }, (_, id) => id) : [];
/** @type {number[]} */
const theirs = [];

module.exports.loop = () => {
  if (shard !== null && Game.shard.name !== shard) return;
  const { segments } = RawMemory;
  for (const id of unread.filter(id => id in segments)) {
    if (unmarked.includes(id) || isOurs(id, segments[id])) segments[id] = '';
    else if (segments[id]) theirs.push(id);
  }
  unread = unread.filter(id => !(id in segments));
  // The bot that comes next may expect its segments to be active still.
  if (sweep) RawMemory.setActiveSegments((unread.length > 0 ? unread : theirs).slice(0, ACTIVE_SEGMENTS));
  // Last, since this is what the tool waits to see.
  if (unread.length === 0) RawMemory.set(memory);
};
