'use strict';
// An in-memory stand-in for the server's storage process. It keeps that process's
// copy-on-read and copy-on-write behaviour and drops its sockets, which dominate a stock tick.
const q = require('q');
const _ = require('lodash');

/** @typedef {Record<string, any>} Doc A stored document, a query or an update. */
/** @typedef {{ collections: Record<string, Doc[]>, env: Doc }} Snapshot */

/**
 * @param {any} value
 * @returns {any}
 */
function copy(value) {
  if (value === null || typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map(copy);
  if (value instanceof Date) return value.toISOString();
  /** @type {Doc} */
  const out = {};
  for (const key in value) if (value[key] !== undefined) out[key] = copy(value[key]);
  return out;
}

/** @type {(a: unknown, b: unknown) => boolean} */
const same = (a, b) => (b === null || b === undefined ? a === null || a === undefined : a === b);
/** @type {Record<string, (have: any, want: any) => boolean>} */
const OPERATORS = {
  $eq: same,
  $ne: (a, b) => !same(a, b),
  $in: (a, b) => b.includes(a),
  $nin: (a, b) => !(b || []).includes(a),
  $gt: (a, b) => a > b,
  $gte: (a, b) => a >= b,
  $lt: (a, b) => a < b,
  $lte: (a, b) => a <= b,
  $regex: (a, b) => new RegExp(b).test(a),
  $exists: (a, b) => (a !== undefined) === b,
};

/**
 * @param {Doc} doc
 * @param {Doc} query
 * @returns {boolean}
 */
function matches(doc, query) {
  for (const key in query) {
    const want = query[key];
    if (key === '$and') {
      if (!want.every((/** @type {Doc} */ part) => matches(doc, part))) return false;
    } else if (key === '$or') {
      if (!want.some((/** @type {Doc} */ part) => matches(doc, part))) return false;
    } else {
      const have = key.includes('.') ? _.get(doc, key) : doc[key];
      if (want === null || typeof want !== 'object') {
        if (!same(have, want)) return false;
      } else {
        for (const op in want) if (!OPERATORS[op](have, want[op])) return false;
      }
    }
  }
  return true;
}

/**
 * @param {Doc} doc
 * @param {Doc} update
 */
function apply(doc, update) {
  if (update.$set) Object.assign(doc, copy(update.$set));
  if (update.$merge) _.merge(doc, copy(update.$merge));
  for (const key in update.$inc) doc[key] = (doc[key] || 0) + update.$inc[key];
  for (const key in update.$unset) delete doc[key];
  for (const key in update.$addToSet) doc[key] = _.union(doc[key] || [], [update.$addToSet[key]]);
  for (const key in update.$pull) if (doc[key]) _.pull(doc[key], update.$pull[key]);
}

const newId = () => Array.from({ length: 15 }, () => Math.floor(Math.random() * 16).toString(16)).join('');

class Collection {
  /** @param {Doc[]} docs */
  constructor(docs = []) {
    /** @type {Map<string, Doc>} */
    this.docs = new Map();
    this.byRoom = new Map();
    docs.forEach(doc => this.add(doc));
  }

  /**
   * The stored documents themselves, not copies.
   * @param {Doc} query
   */
  select(query = {}) {
    const terms = Object.assign({}, query, ...(query.$and || []));
    /** @type {Iterable<any>} */
    let pool = this.docs.values();
    if (typeof terms._id === 'string') pool = this.docs.has(terms._id) ? [this.docs.get(terms._id)] : [];
    else if (typeof terms.room === 'string') pool = this.byRoom.get(terms.room) || [];
    else if (terms.room?.$in) pool = Array.from(terms.room.$in).flatMap(room => [...(this.byRoom.get(room) || [])]);
    /** @type {Doc[]} */
    const found = [];
    for (const doc of pool) if (matches(doc, query)) found.push(doc);
    return found;
  }

  /**
   * @param {Doc} data
   * @returns {Doc}
   */
  add(data) {
    const doc = copy(data);
    doc._id ??= newId();
    this.docs.set(doc._id, doc);
    this.index(doc);
    return doc;
  }

  /** @param {Doc} doc */
  index(doc) {
    if (!this.byRoom.has(doc.room)) this.byRoom.set(doc.room, new Set());
    this.byRoom.get(doc.room).add(doc);
  }

  /**
   * @param {Doc | undefined} doc
   * @param {Doc} update
   */
  change(doc, update) {
    if (!doc) return;
    const room = doc.room;
    apply(doc, update);
    if (doc.room === room) return;
    this.byRoom.get(room).delete(doc);
    this.index(doc);
  }

  /** @param {Doc | undefined} doc */
  drop(doc) {
    if (!doc) return;
    this.docs.delete(doc._id);
    this.byRoom.get(doc.room).delete(doc);
  }

  /** The promise interface that the engine calls. */
  remote() {
    return promised({
      find: query => this.select(query).map(copy),
      findOne: query => copy(this.select(query)[0] ?? null),
      count: query => this.select(query).length,
      findEx: (query, { sort = {}, limit }) =>
        _.sortByOrder(this.select(query), _.keys(sort), Object.values(sort).map(way => way > 0)).slice(0, limit).map(copy),
      insert: data => copy(Array.isArray(data) ? data.map(doc => this.add(doc)) : this.add(data)),
      removeWhere: query => this.select(query).forEach(doc => this.drop(doc)),
      clear: () => this.select().forEach(doc => this.drop(doc)),
      update: (query, update, options) => {
        const found = this.select(query);
        if (!found.length && options?.upsert) found.push(this.add(Object.assign({}, ...(query.$and || [query]))));
        found.forEach(doc => this.change(doc, update));
        return { modified: found.length };
      },
      bulk: (/** @type {Doc[]} */ steps) => steps.forEach(step => {
        if (step.op === 'insert') this.add(step.data);
        else if (step.op === 'remove') this.drop(this.docs.get(step.id));
        else this.change(this.docs.get(step.id), step.update);
      }),
    });
  }
}

/** @param {Record<string, (...args: any[]) => unknown>} methods */
const promised = methods => Object.fromEntries(
  Object.entries(methods).map(([name, method]) => [name, (/** @type {any[]} */ ...args) => q(method(...args))]),
);

/**
 * Puts `snapshot` behind the engine's storage module.
 * @param {any} common
 * @param {Snapshot} snapshot
 */
function install(common, snapshot) {
  const { env } = snapshot;
  /** @param {string} key */
  const hash = key => (env[key] ??= {});
  /** @type {Record<string, Collection>} */
  const collections = {};
  for (const name of [...common.configManager.config.common.dbCollections, 'market.intents']) {
    collections[name] = new Collection(snapshot.collections[name]);
    common.storage.db[name] = collections[name].remote();
  }
  Object.assign(common.storage.env, promised({
    get: key => env[key],
    set: (key, value) => (env[key] = value),
    setex: () => {},
    del: key => delete env[key],
    hget: (key, field) => hash(key)[field],
    hset: (key, field, value) => (hash(key)[field] = value),
    hmget: (key, /** @type {string[]} */ fields) => fields.map(field => hash(key)[field] ?? null),
    hmset: (key, fields) => Object.assign(hash(key), fields),
    sadd: (key, items) => (env[key] = _.union(env[key] || [], [].concat(items))),
    smembers: key => env[key] || [],
  }));
  Object.assign(common.storage.pubsub, { publish: () => q(), subscribe: () => {} });
  common.storage._connected = true;
  return { collections, env };
}

module.exports = { install };
