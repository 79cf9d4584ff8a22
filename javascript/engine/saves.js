'use strict';
// Worlds on disk.
const fs = require('fs');
const { Refusal } = require('./players');

const FORMAT = 1;

/**
 * @param {string} file
 * @returns {import('./store').Snapshot}
 */
function load(file) {
  let saved;
  try {
    saved = JSON.parse(new TextDecoder().decode(fs.readFileSync(file)));
  } catch (error) {
    throw new Refusal(`cannot load a world from ${file}: ${/** @type {Error} */ (error).message}`);
  }
  if (saved?.format > FORMAT) throw new Refusal(`${file} has format ${saved.format}: it needs a newer formicary`);
  if (!saved?.collections?.['rooms.terrain'] || !saved.env) throw new Refusal(`${file} is not a world saved by --save`);
  return saved;
}

/**
 * Replaces `file` in one step, so that a failure leaves the world that was there.
 * @param {string} file
 * @param {import('./store').Snapshot} snapshot
 */
function save(file, snapshot) {
  const draft = `${file}.${process.pid}.tmp`;
  fs.writeFileSync(draft, JSON.stringify({ format: FORMAT, ...snapshot }));
  fs.renameSync(draft, file);
}

module.exports = { load, save };
