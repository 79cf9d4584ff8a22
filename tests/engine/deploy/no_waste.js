'use strict';
// A mod that lets the server play an empire on a busy machine. It changes no rule and no route that the tool uses.

module.exports = ({ engine, storage }) => {
  if (engine) {
    // Otherwise a tick that takes 5 seconds is abandoned halfway.
    engine.mainLoopResetInterval = 60_000;
    engine.driver.history.saveTick = engine.driver.history.upload = () => require('q')();
  }
  if (!storage) return;
  // The storage sorts every object again after each write, which costs far more than searching them unsorted.
  const { getDb, loadDb } = storage;
  let db;
  storage.getDb = () => (db = getDb());
  storage.loadDb = () => loadDb().then(() => {
    const objects = db.getCollection('rooms.objects');
    objects.ensureUniqueIndex('_id');
    Object.assign(objects, { binaryIndices: {}, ensureIndex() {}, ensureUniqueIndex() {} });
  });
};
